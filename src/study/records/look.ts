import * as z from "zod";
import { RecordKind } from "../record-kind";
import { passSchema } from "./codebook";

const schema = z.object({
  coder: z.string(),
  trial: z.string(),
  participant: z.string(),
  /** The passes that they had not finished. Their codes in these stay out of reliability, whatever the clocks say. */
  unblinded: z.array(passSchema),
});

/** Before finishing a trial, someone watched it as an example, or a lead saw or heard what blinding hides of it. */
export type Look = z.infer<typeof schema>;

export const lookKind = new RecordKind({
  name: "look",
  version: 1,
  reach: "shared",
  schema,
  key: (look) => [look.coder, look.trial],
  participant: (look) => look.participant,
});

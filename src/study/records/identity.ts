import * as z from "zod";
import { RecordKind } from "../record-kind";

const schema = z.object({ participant: z.string(), name: z.string(), login: z.string() });

/** Who a study code stands for. An unknown name or login is empty. */
export type Identity = z.infer<typeof schema>;

export const identityKind = new RecordKind({
  name: "identity",
  version: 1,
  reach: "private",
  schema,
  key: (identity) => [identity.participant],
  participant: (identity) => identity.participant,
});

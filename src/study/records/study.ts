import * as z from "zod";
import { RecordKind } from "../record-kind";

const schema = z.object({
  id: z.string(),
  kind: z.enum(["classroom", "video"]),
  title: z.string().min(1),
  /** Demo data, made from a seed. Everything that shows or exports it says so. */
  simulated: z.boolean(),
});

export type Study = z.infer<typeof schema>;

export const studyKind = new RecordKind({
  name: "study",
  // The body is version 1's. A release from before study keys must refuse the study, or it would add each child again.
  version: 2,
  reach: "shared",
  schema,
  key: () => [],
});

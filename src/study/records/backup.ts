import * as z from "zod";
import { RecordKind } from "../record-kind";

const schema = z.object({
  atMs: z.number(),
  /** How many revisions it held. Revisions are only ever added, so any more than this are not in it. */
  revisions: z.int(),
});

/** The last whole bundle of the study that this device handed out. */
export type Backup = z.infer<typeof schema>;

export const backupKind = new RecordKind({
  name: "backup",
  version: 1,
  reach: "local",
  schema,
  key: () => [],
});

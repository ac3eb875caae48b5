import * as z from "zod";
import { RecordKind } from "../record-kind";

const schema = z.object({
  atMs: z.number(),
  /** How many revisions the study had. Short of an erasure they are only ever added, so any more are not in it. */
  revisions: z.int(),
  /** When a backup last held the table of names. */
  namesAtMs: z.number().nullable(),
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

/** Where this device backs the study up by itself. `tag` keeps its files apart from another device's. */
export const backupFolderKind = new RecordKind({
  name: "backup-folder",
  version: 1,
  reach: "local",
  schema: z.object({ handle: z.custom<FileSystemDirectoryHandle>(), tag: z.string() }),
  key: () => [],
});

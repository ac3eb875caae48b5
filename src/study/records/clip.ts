import * as z from "zod";
import { RecordKind } from "../record-kind";

const schema = z.object({
  /** From the file's content, so that it is found again after a move or on another device. */
  fingerprint: z.string().regex(/^\w+$/),
  sizeBytes: z.int(),
  mimeType: z.string(),
  /** From the first frame shown to the end of the last. All times in a clip count from that first frame. */
  durationMs: z.number(),
  width: z.int(),
  height: z.int(),
  hasAudio: z.boolean(),
});

/** A video file. The bytes themselves are never in the database. */
export type Clip = z.infer<typeof schema>;

export const clipKind = new RecordKind({
  name: "clip",
  version: 1,
  reach: "shared",
  schema,
  key: (clip) => [clip.fingerprint],
});

/** `fileName` includes the folders that the file came in: "study/P01/trial-3.mp4". */
export const clipNameKind = new RecordKind({
  name: "clip-name",
  version: 1,
  reach: "private",
  schema: z.object({ fingerprint: z.string(), fileName: z.string() }),
  key: (clipName) => [clipName.fingerprint],
});

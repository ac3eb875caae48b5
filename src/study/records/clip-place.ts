import * as z from "zod";
import { type Change, RecordKind } from "../record-kind";

const place = z.discriminatedUnion("kind", [
  /** Copied, in full, into the browser's own file system. */
  z.object({ kind: z.literal("copy") }),
  /** Left where it is, at `path` under the dropped file or folder whose handle is the `root` record. */
  z.object({ kind: z.literal("link"), root: z.string(), path: z.array(z.string()), modifiedMs: z.number() }),
  /** Held by one open page, and gone when that page closes. */
  z.object({ kind: z.literal("visit"), visit: z.string() }),
]);

export type ClipPlace = z.infer<typeof place>;

/** Where this device finds a clip's bytes. */
export const clipPlaceKind = new RecordKind({
  name: "clip-place",
  version: 1,
  reach: "local",
  schema: z.object({ fingerprint: z.string(), place }),
  key: ({ fingerprint }) => [fingerprint],
});

export function forgetClipPlace(fingerprint: string): Change {
  return clipPlaceKind.remove({ fingerprint, place: { kind: "copy" } });
}

/** The browser's handle on a dropped file or folder. Permission to read it is given once for all that it holds. */
export const linkRootKind = new RecordKind({
  name: "link-root",
  version: 1,
  reach: "local",
  schema: z.object({ id: z.string(), handle: z.custom<FileSystemHandle>() }),
  key: ({ id }) => [id],
});

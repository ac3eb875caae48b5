import {
  BlobReader,
  BlobWriter,
  type FileEntry,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { sum } from "d3-array";
import { checkSize, type Limit, UNPACKED_LIMIT } from "./limits";

// Callers are already off the main thread.
const IN_THIS_THREAD = { useWebWorkers: false };

/** A file in a zip. It is unpacked, and checked against its size and checksum, only when asked for. */
export interface Packed {
  bytes: number;
  unpack: () => Promise<Blob>;
}

export type Zip = Map<string, Packed>;

export async function isZip(file: Blob): Promise<boolean> {
  return (await file.slice(0, 4).text()) === "PK\x03\x04";
}

/** Files that `isUnlimited` names do not count towards the limit, as long as they are stored uncompressed. */
export async function readZip(
  file: Blob,
  { limit = UNPACKED_LIMIT, isUnlimited }: { limit?: Limit; isUnlimited?: (path: string) => boolean } = {},
): Promise<Zip> {
  const reader = new ZipReader(new BlobReader(file), { ...IN_THIS_THREAD, checkSignature: true });
  const entries = (await reader.getEntries().catch(damaged)).filter(
    (entry): entry is FileEntry => !entry.directory,
  );
  checkSize(
    entries.reduce(
      (bytes, entry) =>
        bytes + (isUnlimited?.(entry.filename) && entry.compressionMethod === 0 ? 0 : entry.uncompressedSize),
      0,
    ),
    limit,
  );
  return new Map(
    entries.map((entry) => [
      entry.filename,
      { bytes: entry.uncompressedSize, unpack: () => entry.getData(new BlobWriter()).catch(damaged) },
    ]),
  );
}

export function writeZip(files: Record<string, Blob | string>): Promise<Blob> {
  return new Response(zipStream(files)).blob();
}

/** A zip as it is written. Files that `isCompressed` names, such as videos, are stored as they are. */
export function zipStream(
  files: Record<string, Blob | string>,
  {
    isCompressed,
    onProgress,
  }: { isCompressed?: (path: string) => boolean; onProgress?: (share: number) => void } = {},
): ReadableStream<Uint8Array> {
  const blobs = Object.entries(files).map(([path, content]) => ({ path, blob: new Blob([content]) }));
  const bytes = sum(blobs, ({ blob }) => blob.size);
  const write = async (output: WritableStream): Promise<void> => {
    const writer = new ZipWriter(output, { ...IN_THIS_THREAD, extendedTimestamp: false });
    let doneBytes = 0;
    for (const { path, blob } of blobs) {
      await writer.add(path, new BlobReader(blob), isCompressed?.(path) ? { level: 0 } : {});
      onProgress?.((doneBytes += blob.size) / bytes);
    }
    await writer.close();
  };
  let fail: (error: unknown) => void;
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    start: (controller) => void (fail = (error) => controller.error(error)),
  });
  write(writable).catch((error: unknown) => fail(error));
  return readable;
}

function damaged(error: unknown): never {
  throw new Error("The file is cut short or damaged. Copy or export it again.", { cause: error });
}

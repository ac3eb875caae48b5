import {
  BlobReader,
  BlobWriter,
  type FileEntry,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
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

export async function readZip(file: Blob, limit: Limit = UNPACKED_LIMIT): Promise<Zip> {
  const reader = new ZipReader(new BlobReader(file), { ...IN_THIS_THREAD, checkSignature: true });
  const entries = (await reader.getEntries().catch(damaged)).filter(
    (entry): entry is FileEntry => !entry.directory,
  );
  checkSize(
    entries.reduce((bytes, entry) => bytes + entry.uncompressedSize, 0),
    limit,
  );
  return new Map(
    entries.map((entry) => [
      entry.filename,
      { bytes: entry.uncompressedSize, unpack: () => entry.getData(new BlobWriter()).catch(damaged) },
    ]),
  );
}

export async function writeZip(files: Record<string, Blob | string>): Promise<Blob> {
  const writer = new ZipWriter(new BlobWriter("application/zip"), {
    ...IN_THIS_THREAD,
    extendedTimestamp: false,
  });
  for (const [path, content] of Object.entries(files))
    await writer.add(path, new BlobReader(new Blob([content])));
  return writer.close();
}

function damaged(error: unknown): never {
  throw new Error("The file is cut short or damaged. Copy or export it again.", { cause: error });
}

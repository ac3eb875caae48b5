/** Room that video never takes, so that there is always space to save labels. */
export const RESERVE_BYTES = 500e6;
const RESERVE_SHARE = 0.1;
const CHUNK_BYTES = 8 * 2 ** 20;

export interface SyncAccess {
  write: (bytes: ArrayBuffer | Uint8Array, options: { at: number }) => number;
  truncate: (size: number) => void;
  getSize: () => number;
  flush: () => void;
  close: () => void;
}

/** Finding the folder takes as long as writing a small copy, and a worker lasts for one import only. */
let writingTo: { study: string; folder: FileSystemDirectoryHandle } | undefined;
const opening = new Set<FileSystemFileHandle>();

/** How many bytes of video the browser's own file system (OPFS) may still take. */
export async function roomForCopies(): Promise<number> {
  const { quota = 0, usage = 0 } = await navigator.storage.estimate();
  return Math.max(0, quota - usage - Math.max(RESERVE_BYTES, quota * RESERVE_SHARE));
}

/**
 * Copies a file a chunk at a time, or as `whole` if it has been read already, and leaves nothing behind if that fails.
 * Works only in a worker.
 */
export async function writeCopy(
  study: string,
  name: string,
  file: Blob,
  onBytes: (copied: number) => void,
  whole?: ArrayBuffer,
): Promise<void> {
  if (writingTo?.study !== study) writingTo = { study, folder: await folderOf(study) };
  const access = await openForWriting(writingTo.folder, name);
  try {
    try {
      for (let at = 0; at < file.size; at += whole?.byteLength ?? CHUNK_BYTES) {
        const chunk = whole ?? (await file.slice(at, at + CHUNK_BYTES).arrayBuffer());
        if (access.write(chunk, { at }) !== chunk.byteLength) throw new Error("The disk is full.");
        onBytes(at + chunk.byteLength);
      }
      if (access.getSize() > file.size) access.truncate(file.size);
      access.flush();
    } finally {
      access.close();
    }
  } catch (error) {
    await removeCopy(study, name);
    throw error;
  }
}

/** Makes the file if it is not there. Works only in a worker. */
export async function openForWriting(folder: FileSystemDirectoryHandle, name: string): Promise<SyncAccess> {
  const handle = await folder.getFileHandle(name, { create: true });
  // Chromium never answers if the handle is garbage-collected while it opens.
  opening.add(handle);
  try {
    return await (
      handle as unknown as { createSyncAccessHandle: () => Promise<SyncAccess> }
    ).createSyncAccessHandle();
  } finally {
    opening.delete(handle);
  }
}

export async function readCopy(study: string, name: string): Promise<File> {
  return (await (await folderOf(study)).getFileHandle(name)).getFile();
}

export async function removeCopy(study: string, name: string): Promise<void> {
  await (await folderOf(study)).removeEntry(name);
}

export async function listCopies(study: string): Promise<string[]> {
  // A private window may have no file system at all.
  const folder = await folderOf(study).catch(() => null);
  const names = [];
  for await (const name of folder?.keys() ?? []) names.push(name);
  return names;
}

export async function folderOf(study: string): Promise<FileSystemDirectoryHandle> {
  return (await navigator.storage.getDirectory()).getDirectoryHandle(`clips-${study}`, { create: true });
}

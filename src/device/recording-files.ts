import { folderOf as copiesOf, openForWriting, type SyncAccess } from "./file-copies";

// A recording's files lie apart from the copies of clips until it is finished, and their names start with its id.
// Whoever writes, finishes or deletes them holds the lock of that id.

export class DiskFullError extends Error {
  constructor(options?: ErrorOptions) {
    super("This device's storage is full.", options);
  }
}

/** A file that is open for writing. Works only in a worker. */
export class RecordingFile {
  readonly #access: SyncAccess;

  static async open(study: string, name: string): Promise<RecordingFile> {
    return new RecordingFile(await openForWriting(await folderOf(study), name));
  }

  private constructor(access: SyncAccess) {
    this.#access = access;
  }

  /** The bytes are on disk when it returns. */
  write(bytes: Uint8Array, at: number): void {
    try {
      if (this.#access.write(bytes, { at }) !== bytes.length) throw new DiskFullError();
      this.#access.flush();
    } catch (error) {
      throw (error as Error).name === "QuotaExceededError" ? new DiskFullError({ cause: error }) : error;
    }
  }

  truncate(sizeBytes: number): void {
    this.#access.truncate(sizeBytes);
  }

  close(): void {
    this.#access.close();
  }
}

export async function holdingRecording<Result>(
  id: string,
  work: () => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  return await navigator.locks.request(`recording-${id}`, { signal }, work);
}

/** Null where there is no such file. */
export async function readRecordingFile(study: string, name: string): Promise<File | null> {
  return (await (await findFile(study, name))?.getFile()) ?? null;
}

/** Makes the file a clip's copy, which takes no more room. Does nothing where it has been moved already. */
export async function moveToCopies(study: string, name: string, fingerprint: string): Promise<void> {
  const handle = (await findFile(study, name)) as unknown as {
    move: (folder: FileSystemDirectoryHandle, name: string) => Promise<void>;
  } | null;
  await handle?.move(await copiesOf(study), fingerprint);
}

/** Removes the files whose names start with `prefix`. */
export async function removeRecordingFiles(study: string, prefix: string): Promise<void> {
  const folder = await folderOf(study);
  const names = [];
  for await (const name of folder.keys()) if (name.startsWith(prefix)) names.push(name);
  for (const name of names) await folder.removeEntry(name);
}

async function findFile(study: string, name: string): Promise<FileSystemFileHandle | null> {
  try {
    return await (await folderOf(study)).getFileHandle(name);
  } catch (error) {
    if ((error as Error).name === "NotFoundError") return null;
    throw error;
  }
}

async function folderOf(study: string): Promise<FileSystemDirectoryHandle> {
  return (await navigator.storage.getDirectory()).getDirectoryHandle(`recordings-${study}`, { create: true });
}

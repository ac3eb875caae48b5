// Only Chromium lets a page write into a folder of the user's.

type Access = (options: { mode: "readwrite" }) => Promise<PermissionState>;
type Folder = FileSystemDirectoryHandle & { queryPermission: Access; requestPermission: Access };

declare const showDirectoryPicker: ((options: { mode: "readwrite" }) => Promise<Folder>) | undefined;

export function canChooseFolder(): boolean {
  return typeof showDirectoryPicker === "function";
}

/** Null where the user closes the picker. */
export async function chooseFolder(): Promise<FileSystemDirectoryHandle | null> {
  try {
    return (await showDirectoryPicker?.({ mode: "readwrite" })) ?? null;
  } catch (error) {
    if ((error as DOMException).name === "AbortError") return null;
    throw error;
  }
}

/** The browser may forget its permission between visits. Asking for it again takes a click. */
export async function mayWriteTo(folder: FileSystemDirectoryHandle, ask: boolean): Promise<boolean> {
  return (
    (await (folder as Folder)[ask ? "requestPermission" : "queryPermission"]({ mode: "readwrite" })) ===
    "granted"
  );
}

/** The browser writes beside the old file and swaps at the end, so a failure leaves the old one whole. */
export async function writeInto(
  folder: FileSystemDirectoryHandle,
  name: string,
  content: Blob,
): Promise<void> {
  await content.stream().pipeTo(await (await folder.getFileHandle(name, { create: true })).createWritable());
}

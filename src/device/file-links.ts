// Chromium alone has lasting handles, and TypeScript's DOM types leave out their permission calls.
type Permitted = Record<"queryPermission" | "requestPermission", () => Promise<PermissionState>>;

/** The file at `path` under a handle. Rejects if it has moved, or if the browser wants permission first. */
export async function readLinked(root: FileSystemHandle, path: readonly string[]): Promise<File> {
  let handle = root;
  for (const [depth, name] of path.entries()) {
    const folder = handle as FileSystemDirectoryHandle;
    handle = await (depth < path.length - 1 ? folder.getDirectoryHandle(name) : folder.getFileHandle(name));
  }
  return (handle as FileSystemFileHandle).getFile();
}

export async function needsPermission(root: FileSystemHandle): Promise<boolean> {
  return (await (root as unknown as Permitted).queryPermission()) !== "granted";
}

/** Must follow a click or key press. */
export async function askPermission(root: FileSystemHandle): Promise<void> {
  await (root as unknown as Permitted).requestPermission();
}

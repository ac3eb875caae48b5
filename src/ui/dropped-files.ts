/** How to open a dropped file again on a later visit: `path` leads to it from the dropped file or folder. */
export interface FileLink {
  root: FileSystemHandle;
  path: string[];
}

export interface PickedFile {
  file: File;
  /** Its name, after the folders that it came in: "study/P01/trial-3.mp4". */
  path: string;
  /** Only a drop gives one, and only in Chromium. */
  link: FileLink | null;
}

type DroppedItem = DataTransferItem & { getAsFileSystemHandle?: () => Promise<FileSystemHandle | null> };

/** Every file of a drop, folders opened. Call it within the drop event: the items are gone afterwards. */
export async function droppedFiles(transfer: DataTransfer): Promise<PickedFile[]> {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  return (await Promise.all(items.map(filesOfItem))).flat();
}

export function chosenFile(file: File): PickedFile {
  return { file, path: file.webkitRelativePath || file.name, link: null };
}

async function filesOfItem(item: DroppedItem): Promise<PickedFile[]> {
  const entry = item.webkitGetAsEntry();
  const file = item.getAsFile();
  if (!entry) return file ? [chosenFile(file)] : [];
  const root = await item.getAsFileSystemHandle?.();
  return (await filesUnder(entry, [])).map((found) => ({
    file: found.file,
    path: [entry.name, ...found.path].join("/"),
    link: root ? { root, path: found.path } : null,
  }));
}

async function filesUnder(entry: FileSystemEntry, path: string[]): Promise<{ file: File; path: string[] }[]> {
  if (entry.isFile) {
    return [
      { file: await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle)), path },
    ];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found = [];
  // A reader gives a hundred entries at a time, and then none.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map((child) => filesUnder(child, [...path, child.name])))));
  }
}

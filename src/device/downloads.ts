/** Hands a file to the browser's downloads. */
export function download(file: File): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  // Safari reads the URL only after its own "Do you want to download?" prompt.
  setTimeout(() => URL.revokeObjectURL(link.href), 10 * 60_000);
}

/** The share sheet on a tablet that can share this file, else a download. False where the user closed the sheet. */
export async function shareOrDownload(file: File): Promise<boolean> {
  if (matchMedia("(pointer: coarse)").matches && navigator.canShare?.({ files: [file] })) {
    try {
      await navigator.share({ files: [file] });
      return true;
    } catch (error) {
      // Anything else is the browser refusing: a type that it does not share, or too long since the tap.
      if ((error as DOMException).name === "AbortError") return false;
    }
  }
  download(file);
  return true;
}

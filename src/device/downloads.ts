/** Hands a file to the browser's downloads. */
export function download(file: File): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  // Safari reads the URL only after its own "Do you want to download?" prompt.
  setTimeout(() => URL.revokeObjectURL(link.href), 10 * 60_000);
}

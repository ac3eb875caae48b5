/** A file's text in pieces, each with the share of the file read so far. */
export async function* textChunks(file: Blob): AsyncGenerator<{ text: string; share: number }> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  for (let start = 0; start < file.size; start += CHUNK_BYTES) {
    const end = Math.min(start + CHUNK_BYTES, file.size);
    const bytes = await file.slice(start, end).arrayBuffer();
    let text: string;
    try {
      text = decoder.decode(bytes, { stream: end < file.size });
    } catch (error) {
      throw new Error("The file is not UTF-8 text. Save it as UTF-8 (in Excel, “CSV UTF-8”) or as XLSX.", {
        cause: error,
      });
    }
    yield { text, share: end / file.size };
  }
}

const CHUNK_BYTES = 1 << 20;

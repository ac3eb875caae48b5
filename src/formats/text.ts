import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";
import { checkSize, DOCUMENT_LIMIT } from "./limits";

const CHUNK_BYTES = 1 << 20;

/**
 * A file's text in pieces, each with the share of the file read so far, and with every kind of line end as a line feed.
 * Unless `fatal`, a stray byte becomes U+FFFD. The first piece is a megabyte, and the others are `laterBytes`.
 */
export async function* textChunks(
  file: Blob,
  fatal = true,
  laterBytes = CHUNK_BYTES,
): AsyncGenerator<{ text: string; share: number }> {
  // Praat, and Excel's "Unicode text", write UTF-16 behind a byte-order mark.
  const decoder = new TextDecoder(getBOMEncoding(await file.slice(0, 3).arrayBuffer()) ?? "utf-8", {
    fatal,
  });
  let endedInReturn = false;
  for (let start = 0, end = 0; start < file.size; start = end) {
    end = Math.min(start + (start === 0 ? CHUNK_BYTES : laterBytes), file.size);
    const bytes = await file.slice(start, end).arrayBuffer();
    let text: string;
    try {
      text = decoder.decode(bytes, { stream: end < file.size });
    } catch (error) {
      throw new Error("The file is not UTF-8 text. Save it as UTF-8 (in Excel, “CSV UTF-8”).", {
        cause: error,
      });
    }
    // A CR that ended the last piece may have been half of a CRLF.
    const fresh = endedInReturn && text.startsWith("\n") ? text.slice(1) : text;
    endedInReturn = text.endsWith("\r");
    yield { text: fresh.includes("\r") ? fresh.split(/\r\n?/).join("\n") : fresh, share: end / file.size };
  }
}

/** A whole document's text. */
export async function readDocument(file: Blob): Promise<string> {
  checkSize(file.size, DOCUMENT_LIMIT);
  let whole = "";
  for await (const { text } of textChunks(file)) whole += text;
  return whole;
}

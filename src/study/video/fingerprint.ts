import { bytesToHex, concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";

export const WHOLE_FILE_BYTES = 4 * 2 ** 20;
const SAMPLES = 16;
const SAMPLE_BYTES = 128 * 2 ** 10;

/**
 * Identifies a video by its size and content: all of a small file, and of a large one sixteen evenly spaced samples,
 * its start and end included. Compressed recordings differ throughout, so the samples tell them apart.
 * Stored studies hold these values: the recipe must never change. `whole` is a small file's bytes, if they are at hand.
 */
export async function fingerprintOf(file: Blob, whole?: ArrayBuffer): Promise<string> {
  const samples = whole ? [whole] : await Promise.all(samplesOf(file).map((sample) => sample.arrayBuffer()));
  const content = concatBytes(
    utf8ToBytes(`${file.size}:`),
    ...samples.map((sample) => new Uint8Array(sample)),
  );
  return bytesToHex(new Uint8Array(await crypto.subtle.digest("SHA-256", content), 0, 16));
}

function samplesOf(file: Blob): Blob[] {
  if (file.size <= WHOLE_FILE_BYTES) return [file];
  return Array.from({ length: SAMPLES }, (_, index) => {
    const start = Math.floor(((file.size - SAMPLE_BYTES) * index) / (SAMPLES - 1));
    return file.slice(start, start + SAMPLE_BYTES);
  });
}

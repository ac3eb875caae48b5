import {
  BlobSource,
  Conversion,
  Input,
  MP4,
  Mp4OutputFormat,
  Output,
  StreamTarget,
  type StreamTargetChunk,
} from "mediabunny";
import type { RecordingFile } from "../device/recording-files";

const BOX_HEADER_BYTES = 8;
const MDAT = 0x6d_64_61_74;

export function fileTarget(file: RecordingFile, options: { chunked: boolean }): StreamTarget {
  const write = ({ data, position }: StreamTargetChunk): void => file.write(data, position);
  return new StreamTarget(new WritableStream({ write }), options);
}

/** How many bytes of a fragmented MP4 are whole fragments. A crash or a full disk can leave part of one more. */
export async function wholeFragmentBytes(file: Blob): Promise<number> {
  let wholeBytes = 0;
  for (let at = 0; at + BOX_HEADER_BYTES <= file.size;) {
    const header = new DataView(await file.slice(at, at + BOX_HEADER_BYTES).arrayBuffer());
    const size = header.getUint32(0);
    at += size;
    if (size < BOX_HEADER_BYTES || at > file.size) break;
    if (header.getUint32(4) === MDAT) wholeBytes = at;
  }
  return wholeBytes;
}

/** Copies the packets, unchanged, into a plain MP4, whose length and index let any player seek in it. */
export async function writeIndexed(
  fragments: Blob,
  to: RecordingFile,
  onProgress: (share: number) => void,
): Promise<void> {
  const input = new Input({ source: new BlobSource(fragments), formats: [MP4] });
  const format = new Mp4OutputFormat({ fastStart: false });
  const output = new Output({ format, target: fileTarget(to, { chunked: true }) });
  try {
    const conversion = await Conversion.init({ input, output, showWarnings: false });
    if (conversion.discardedTracks.length > 0)
      throw new Error("A track of the recording could not be copied.");
    conversion.onProgress = (share) => onProgress(share);
    await conversion.execute();
  } finally {
    input.dispose();
  }
}

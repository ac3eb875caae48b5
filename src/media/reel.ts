import { bisectCenter, bisectRight } from "d3-array";
import { type EncodedPacket, EncodedPacketSink } from "mediabunny";
import { cutShortError, METADATA_ONLY, REORDER_DEPTH, type VideoFile } from "./video-file";

/** Records hold whole milliseconds, so a time up to this much before a frame's start still means that frame. */
export const ROUNDING_MS = 0.501;

/** The frames on screen during one stretch of a clip, small enough to hold in memory. Times are the clip's. */
export interface Reel {
  file: VideoFile;
  fromMs: number;
  toMs: number;
  /** When each frame starts, in display order. The first may start before `fromMs`. */
  startsMs: number[];
  /** When the frame after the last one starts, or Infinity at the end of the clip. */
  nextStartMs: number;
  /** Decoding the frames takes this many packets, starting with this one. */
  key: EncodedPacket;
  packetCount: number;
}

export async function readReel(file: VideoFile, fromMs: number, toMs: number): Promise<Reel> {
  const sink = new EncodedPacketSink(file.video);
  const fromSeconds = file.toFileSeconds(fromMs + ROUNDING_MS);
  const first = await sink.getPacket(fromSeconds, METADATA_ONLY);
  const key = await sink.getKeyPacket(fromSeconds, { verifyKeyPackets: true });
  if (!first || !key) throw cutShortError();

  const firstMs = file.toClipMs(first.timestamp);
  const starts = new Set<number>();
  let nextStartMs = Infinity;
  let read = 0;
  let packetCount = 0;
  for await (const packet of sink.packets(key, undefined, METADATA_ONLY)) {
    const startMs = file.toClipMs(packet.timestamp);
    read += 1;
    if (startMs > firstMs && startMs >= toMs - ROUNDING_MS) {
      nextStartMs = Math.min(nextStartMs, startMs);
      if (read > packetCount + REORDER_DEPTH) break;
    } else {
      packetCount = read;
      if (startMs >= firstMs) starts.add(startMs);
    }
  }
  return { file, fromMs, toMs, startsMs: [...starts].sort((a, b) => a - b), nextStartMs, key, packetCount };
}

/** The frame on screen at a time. */
export function frameIndexAt(reel: Reel, clipMs: number): number {
  return Math.max(0, bisectRight(reel.startsMs, clipMs + ROUNDING_MS) - 1);
}

/** The frame that a decoder's timestamp stands for. Containers round timestamps, each in its own way. */
export function frameIndexStartingAt(reel: Reel, clipMs: number): number | null {
  const index = bisectCenter(reel.startsMs, clipMs);
  return Math.abs((reel.startsMs[index] ?? Infinity) - clipMs) <= 1.5 ? index : null;
}

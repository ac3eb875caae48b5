import { VideoSample, type VideoSampleSink } from "mediabunny";
import { frameSink } from "./frame-sink";
import { frameIndexStartingAt, type Reel } from "./reel";
import type { VideoFile } from "./video-file";

const BLOCK_BYTES = 64 * 2 ** 20;
const MAX_BLOCK_FRAMES = 60;
const MIN_BLOCK_FRAMES = 4;

/** How one file's frames are decoded and kept. */
export interface Decoding {
  sink: VideoSampleSink;
  inSoftware: boolean;
  blockFrames: number;
}

/** A software decoder's frames can be kept as they are. A hardware decoder stalls unless it gets them back. */
export async function planDecoding({ video }: VideoFile): Promise<Decoding> {
  const config = await video.getDecoderConfig();
  const software = { hardwareAcceleration: "prefer-software" } as const;
  const support = config && (await VideoDecoder.isConfigSupported({ ...config, ...software }));
  const inSoftware = support?.supported === true;
  const frameBytes = (await video.getCodedWidth()) * (await video.getCodedHeight()) * (inSoftware ? 1.5 : 4);
  const fitting = Math.floor(BLOCK_BYTES / frameBytes);
  return {
    sink: frameSink(video, inSoftware ? software : {}),
    inSoftware,
    blockFrames: Math.min(MAX_BLOCK_FRAMES, Math.max(MIN_BLOCK_FRAMES, fitting)),
  };
}

/**
 * Decoded frames around the one on screen. A video element's seek can land on a neighbouring frame, and takes
 * many times longer. Frames are decoded a block at a time, and the blocks on both sides are kept ready.
 */
export class Stills {
  readonly #decoding: Decoding;
  #blocks: Block[] = [];

  constructor(decoding: Decoding) {
    this.#decoding = decoding;
  }

  /** Lends the frame to `draw`, unless a later request has moved far away from it first. */
  async lend(reel: Reel, index: number, draw: (still: VideoSample) => void): Promise<void> {
    const block = this.#centreOn(reel, index);
    const still = await block.still(index);
    if (still && !block.isClosed) draw(still);
  }

  clear(): void {
    for (const block of this.#blocks) block.close();
    this.#blocks = [];
  }

  #centreOn(reel: Reel, index: number): Block {
    const size = this.#decoding.blockFrames;
    const blockFrom = (first: number): Block =>
      this.#blocks.find((block) => block.reel === reel && block.first === first) ??
      new Block(this.#decoding, reel, first);
    const centre = blockFrom(index - (index % size));
    const nearerSideFirst = index % size < size / 2 ? [-size, size] : [size, -size];
    const sides = nearerSideFirst
      .map((offset) => centre.first + offset)
      .filter((first) => first >= 0 && first < reel.startsMs.length)
      .map(blockFrom);
    const kept = [centre, ...sides];
    for (const block of this.#blocks) if (!kept.includes(block)) block.close();
    this.#blocks = kept;
    void decodeInTurn(kept);
    return centre;
  }
}

async function decodeInTurn(blocks: Block[]): Promise<void> {
  for (const block of blocks) await block.decode();
}

class Block {
  readonly reel: Reel;
  readonly first: number;
  isClosed = false;
  readonly #decoding: Decoding;
  readonly #stills = new Map<number, VideoSample>();
  #decoded: Promise<void> | null = null;
  #arrival = Promise.withResolvers<void>();
  #isDone = false;
  #failure: unknown;

  constructor(decoding: Decoding, reel: Reel, first: number) {
    this.#decoding = decoding;
    this.reel = reel;
    this.first = first;
  }

  async still(index: number): Promise<VideoSample | undefined> {
    while (!this.#stills.has(index) && !this.#isDone) await this.#arrival.promise;
    if (this.isClosed || this.#stills.has(index)) return this.#stills.get(index);
    throw new Error("This frame is damaged and cannot be shown.", { cause: this.#failure });
  }

  decode(): Promise<void> {
    this.#decoded ??= this.#decodeAll()
      .catch((error: unknown) => void (this.#failure = error))
      .finally(() => {
        this.#isDone = true;
        this.#arrival.resolve();
      });
    return this.#decoded;
  }

  close(): void {
    this.isClosed = true;
    for (const still of this.#stills.values()) still.close();
    this.#stills.clear();
  }

  async #decodeAll(): Promise<void> {
    if (this.isClosed) return;
    const { file, startsMs } = this.reel;
    const { sink, blockFrames, inSoftware } = this.#decoding;
    const seconds = startsMs
      .slice(this.first, this.first + blockFrames)
      .map((startMs) => file.toFileSeconds(startMs + 0.01));
    for await (const sample of sink.samples(seconds[0], seconds.at(-1))) {
      const index = frameIndexStartingAt(this.reel, file.toClipMs(sample.timestamp));
      const still = inSoftware ? sample : await copyOf(sample);
      if (this.isClosed) return still.close();
      if (index === null || this.#stills.has(index)) still.close();
      else this.#stills.set(index, still);
      this.#arrival.resolve();
      this.#arrival = Promise.withResolvers();
    }
  }
}

async function copyOf(sample: VideoSample): Promise<VideoSample> {
  const { timestamp, rotation, flip } = sample;
  const bitmap = await createImageBitmap(sample.toCanvasImageSource()).finally(() => sample.close());
  const frame = new VideoFrame(bitmap, { timestamp: 0 });
  bitmap.close();
  return new VideoSample(frame, { timestamp, rotation, flip });
}

import { frameSink } from "./frame-sink";
import { frameIndexStartingAt, type Reel } from "./reel";

/** While decoding is behind, only this often is a frame handed over, so that it can catch up. */
const CATCHING_UP_MS = 100;

/** Each frame as it comes, with its place in the reel. Whoever takes it closes it. */
export type FrameTaker = (picture: VideoFrame, index: number) => void;

/** Decodes a reel's frames in order, and hands each one over once playing has reached it. */
export class FrameFollower {
  readonly #reel: Reel;
  readonly #decoded = Promise.withResolvers<void>();
  readonly #done: Promise<void>;
  #reached = -1;
  #moved = Promise.withResolvers<void>();

  constructor(
    reel: Reel,
    first: number,
    onFrame: FrameTaker,
    signal: AbortSignal,
    onError: (error: unknown) => void,
  ) {
    this.#reel = reel;
    signal.addEventListener("abort", () => this.#moved.resolve());
    this.#done = this.#follow(first, onFrame, signal).catch(onError).finally(this.#decoded.resolve);
  }

  /** Resolves when there is a first frame to hand over, or will be none. */
  get ready(): Promise<void> {
    return this.#decoded.promise;
  }

  reach(index: number): void {
    this.#reached = Math.max(this.#reached, index);
    this.#moved.resolve();
    this.#moved = Promise.withResolvers();
  }

  /** Hands over what is left, so that frames which a slow decoder has not shown yet do not count as watched. */
  finish(): Promise<void> {
    this.reach(this.#reel.startsMs.length - 1);
    return this.#done;
  }

  async #follow(first: number, onFrame: FrameTaker, signal: AbortSignal): Promise<void> {
    const { file, startsMs } = this.#reel;
    const seconds = startsMs.slice(first).map((startMs) => file.toFileSeconds(startMs + 0.01));
    let handedAt = -Infinity;
    for await (const sample of frameSink(file.video).samples(seconds[0], seconds.at(-1))) {
      this.#decoded.resolve();
      const index = frameIndexStartingAt(this.#reel, file.toClipMs(sample.timestamp));
      while (index !== null && index > this.#reached && !signal.aborted) await this.#moved.promise;
      const isDue = index === this.#reached || performance.now() - handedAt >= CATCHING_UP_MS;
      if (index !== null && isDue && !signal.aborted) {
        onFrame(sample.toVideoFrame(), index);
        handedAt = performance.now();
      }
      sample.close();
      if (signal.aborted) return;
    }
  }
}

import { greatest } from "d3-array";

/** Pictures are judged from this many single pixels. Unsmoothed, they keep the sensor's noise. */
export const SAMPLE = { width: 128, height: 96 };

const BLOCK = 8;
const LOOK_EVERY_MS = 200;
const TICK_MS = 250;
/** Of 255. The faintest edge that is more than rounding. */
const LEAST_EDGE = 2;
/** Noise alone makes edges between blocks of up to about this many times the step between neighbouring pixels. */
const EDGE_PER_NOISE = 1.3;

export type PictureFault = "blank" | "frozen";

export interface PictureLoss {
  lostMs: number;
  fault: PictureFault;
}

/** Follows a camera's frames, and knows when and for how long they have shown nothing, or nothing new. */
export class PictureWatch {
  readonly #sample: () => Uint8ClampedArray;
  readonly #losses: (PictureLoss & { untilMs: number })[] = [];
  #last: { atMs: number; pixels: Uint8ClampedArray; fault: PictureFault | null } | null = null;
  #goodMs: number | null = null;
  /** Of the time since the last good frame. With no frames at all, the picture is frozen. */
  #fault: PictureFault = "frozen";
  #ticksLost = 0;
  #isResting = false;

  /** `sample` gives the current frame as RGBA, at the size of `SAMPLE`. */
  constructor(sample: () => Uint8ClampedArray) {
    this.#sample = sample;
  }

  addFrame(atMs: number): void {
    this.#goodMs ??= atMs;
    if (!this.#last || (!this.#isResting && atMs - this.#last.atMs >= LOOK_EVERY_MS)) {
      const pixels = this.#sample();
      // However still a child sits, a camera never sends the very same pixels twice.
      const isSame = this.#last?.pixels.every((value, at) => value === pixels[at]);
      this.#last = { atMs, pixels, fault: isBlank(pixels) ? "blank" : isSame ? "frozen" : null };
    }
    if (this.#last.fault === "blank") this.#fault = "blank";
    if (this.#last.fault) return;
    const lostMs = atMs - this.#goodMs;
    if (lostMs >= LOOK_EVERY_MS) this.#losses.push({ lostMs, fault: this.#fault, untilMs: atMs });
    this.#goodMs = atMs;
    this.#fault = "frozen";
    this.#ticksLost = 0;
  }

  /** A look can hold the page up for several refreshes. None is taken during `work`, and the last one stands. */
  async resting<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#isResting = true;
    try {
      return await work();
    } finally {
      this.#isResting = false;
    }
  }

  /** The longest loss that reaches into the time from `fromMs` to now, at its whole length. Under 200 ms is none. */
  longestLoss(fromMs: number, nowMs: number): PictureLoss {
    const sinceMs = nowMs - (this.#goodMs ?? nowMs);
    const ongoing = { lostMs: sinceMs >= LOOK_EVERY_MS ? sinceMs : 0, fault: this.#fault };
    const ended = this.#losses.filter(({ untilMs }) => untilMs > fromMs);
    return greatest([ongoing, ...ended], ({ lostMs }) => lostMs)!;
  }

  /** Calls `listener` a few times a second, with the fault once it has lasted `spoilingMs`. */
  follow(spoilingMs: number, listener: (fault: PictureFault | null) => void, signal: AbortSignal): void {
    if (signal.aborted) return;
    // Counted in ticks, not in time, so that a page that was itself held up or hidden does not blame the camera.
    const ticks = setInterval(() => {
      this.#ticksLost = document.hidden ? 0 : this.#ticksLost + 1;
      // The first tick may come at once, and after a late one the next comes early.
      listener((this.#ticksLost - 1) * TICK_MS > spoilingMs ? this.#fault : null);
    }, TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticks));
  }
}

/** Whether a picture has no edge, as from a dead sensor or a covered lens. Brightness is no guide: a room may be dim. */
export function isBlank(pixels: Uint8ClampedArray): boolean {
  const [columns, rows] = [SAMPLE.width / BLOCK, SAMPLE.height / BLOCK];
  const blocks = new Float32Array(columns * rows);
  const grey = (at: number): number => (pixels[4 * at]! + pixels[4 * at + 1]! + pixels[4 * at + 2]!) / 3;
  let steps = 0;
  for (let y = 0; y < SAMPLE.height; y++) {
    for (let x = 0; x < SAMPLE.width; x++) {
      const at = y * SAMPLE.width + x;
      blocks[Math.floor(y / BLOCK) * columns + Math.floor(x / BLOCK)]! += grey(at) / BLOCK ** 2;
      if (x > 0) steps += Math.abs(grey(at) - grey(at - 1));
    }
  }
  const faintest = LEAST_EDGE + (EDGE_PER_NOISE * steps) / (SAMPLE.width * SAMPLE.height);
  // A second difference, so that the smooth glow of light through a finger is no edge.
  const isEdge = (at: number, stride: number): boolean =>
    Math.abs(2 * blocks[at]! - blocks[at - stride]! - blocks[at + stride]!) > faintest;
  return !blocks.some((_, at) => {
    const [x, y] = [at % columns, Math.floor(at / columns)];
    return (x > 0 && x < columns - 1 && isEdge(at, 1)) || (y > 0 && y < rows - 1 && isEdge(at, columns));
  });
}

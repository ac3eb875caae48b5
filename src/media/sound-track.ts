/** Of sound that comes through Web Audio. */
export const SAMPLE_RATE = 48_000;
/** Less than a frame. A smaller slip is jitter, and mending it would put clicks into speech. */
export const SLIP_MS = 25;

/**
 * Lays chunks of sound end to end, which is how encoders take them. Where the microphone's clock has drifted or a
 * pause left a gap, it adds silence or drops samples, so that the sound stays with the picture.
 */
export class SoundTrack {
  readonly sampleRate: number;
  #length = 0;

  constructor(sampleRate: number) {
    this.sampleRate = sampleRate;
  }

  get endMs(): number {
    return (this.#length / this.sampleRate) * 1000;
  }

  /** What to append for a chunk that belongs at `startMs`. */
  fit(samples: Float32Array, startMs: number): Float32Array {
    const slipMs = startMs - this.endMs;
    const gap = Math.abs(slipMs) > SLIP_MS ? Math.round((slipMs * this.sampleRate) / 1000) : 0;
    const fitted = new Float32Array(Math.max(0, samples.length + gap));
    fitted.set(samples.subarray(Math.max(0, -gap)), Math.max(0, gap));
    this.#length += fitted.length;
    return fitted;
  }
}

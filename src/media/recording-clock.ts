/** Turns times of the page, as `performance.now()` gives them, into times of a recording that leaves out its pauses. */
export class RecordingClock {
  readonly #stretches: { fromMs: number; toMs: number }[] = [];

  get isRunning(): boolean {
    return this.#stretches.at(-1)?.toMs === Infinity;
  }

  run(pageMs: number): void {
    if (!this.isRunning) this.#stretches.push({ fromMs: pageMs, toMs: Infinity });
  }

  pause(pageMs: number): void {
    const last = this.#stretches.at(-1);
    if (last && this.isRunning) last.toMs = Math.max(pageMs, last.fromMs);
  }

  isRecorded(pageMs: number): boolean {
    return this.#stretches.some(({ fromMs, toMs }) => pageMs >= fromMs && pageMs < toMs);
  }

  /** A moment within a pause gives the time at which that pause began. */
  toClipMs(pageMs: number): number {
    return this.#stretches.reduce(
      (clipMs, { fromMs, toMs }) => clipMs + Math.max(0, Math.min(pageMs, toMs) - fromMs),
      0,
    );
  }
}

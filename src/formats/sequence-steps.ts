import { max, mean, median, pairs, range, rollup, sort, sum } from "d3-array";
import type { Sequence } from "../study/records/features";

const FINEST_STEP_MS = 100;

interface Bin {
  /** Of its first row. */
  timeMs: number;
  totals: Float64Array;
  counts: Uint32Array;
}

/** Averages one trial's rows into steps as they stream past, so that memory follows the steps and not the rows. */
export class FeatureSteps {
  readonly #names: string[];
  readonly #bins = new Map<number, Bin>();

  constructor(names: string[]) {
    this.#names = names;
  }

  /** A value that is not finite is missing. So a row with no values only marks how long the trial is. */
  add(timeMs: number, values: readonly number[]): void {
    const step = Math.floor(timeMs / FINEST_STEP_MS + 1e-6);
    const width = this.#names.length;
    let bin = this.#bins.get(step);
    if (!bin)
      this.#bins.set(
        step,
        (bin = { timeMs, totals: new Float64Array(width), counts: new Uint32Array(width) }),
      );
    for (let column = 0; column < values.length; column++) {
      if (!Number.isFinite(Math.fround(values[column]!))) continue;
      bin.totals[column]! += values[column]!;
      bin.counts[column]!++;
    }
  }

  /**
   * Steps are 100 ms, or the rows' usual gap where that is over 150 ms. A step with no value is missing. In a step that
   * has some, a measure that is missing takes its mean over the trial.
   */
  sequence(): Sequence {
    const names = this.#names;
    const bins = sort(this.#bins, ([step]) => step);
    const gapMs = median(pairs(bins, ([, a], [, b]) => b.timeMs - a.timeMs)) ?? 0;
    const stepMs = gapMs > 1.5 * FINEST_STEP_MS ? Math.round(gapMs) : FINEST_STEP_MS;
    const rows = rollup(
      bins,
      (same) =>
        names.map((_, at) => sum(same, ([, bin]) => bin.totals[at]) / sum(same, ([, bin]) => bin.counts[at])),
      ([step, { timeMs }]) => (stepMs === FINEST_STEP_MS ? step : Math.round(timeMs / stepMs)),
    );
    const means = range(names.length).map((column) => mean(rows.values(), (row) => row[column]) ?? 0);
    const present = new Uint8Array((max(rows.keys()) ?? -1) + 1);
    const values = new Float32Array(present.length * names.length);
    for (const [step, row] of rows) {
      if (row.every(Number.isNaN)) continue;
      present[step] = 1;
      values.set(
        row.map((value, column) => (Number.isNaN(value) ? means[column]! : value)),
        step * names.length,
      );
    }
    return { names, stepMs, values, present };
  }
}

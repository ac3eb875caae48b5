import { bisectLeft, range } from "d3-array";
import { type Sample, widthOf } from "./sample";

/** As many as an integer has bits, so that one integer says which of them a tree's node fills. */
export const BINS = 32;

export interface BinnedColumn {
  /** A value is in bin i when it is above threshold i - 1 and no more than threshold i. */
  thresholds: number[];
  /** Each case's bin. */
  bins: Uint8Array;
}

/** Several forests are grown on the same sample. */
const binned = new WeakMap<Sample, BinnedColumn[]>();

export function binnedColumns(sample: Sample): BinnedColumn[] {
  if (!binned.has(sample))
    binned.set(
      sample,
      range(widthOf(sample)).map((column) => binColumn(sample, column)),
    );
  return binned.get(sample)!;
}

function binColumn(sample: Sample, column: number): BinnedColumn {
  const values = new Float64Array(sample.length);
  for (let row = 0; row < values.length; row++) values[row] = sample[row]!.x[column]!;
  const thresholds = thresholdsOf(values.toSorted());
  const bins = new Uint8Array(values.length);
  for (let row = 0; row < values.length; row++) bins[row] = bisectLeft(thresholds, values[row]!);
  return { thresholds, bins };
}

/** Midway between neighbouring values. Bins hold about as many cases each, and a common value has its own. */
function thresholdsOf(sorted: Float64Array): number[] {
  const steps: number[] = [];
  for (let at = 1; at < sorted.length; at++) if (sorted[at]! > sorted[at - 1]!) steps.push(at);
  const thresholds: number[] = [];
  for (let index = 0, binStart = 0; index < steps.length && thresholds.length < BINS - 1; index++) {
    const at = steps[index]!;
    const binsLeft = BINS - thresholds.length;
    const isFull = at - binStart >= (sorted.length - binStart) / binsLeft;
    if (!isFull && steps.length - index >= binsLeft) continue;
    thresholds.push((sorted[at - 1]! + sorted[at]!) / 2);
    binStart = at;
  }
  return thresholds;
}

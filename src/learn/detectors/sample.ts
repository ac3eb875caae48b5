import { deviation, mean, sum } from "d3-array";

/** One row as a learner sees it. */
export interface Case {
  x: Float64Array;
  y: number;
  /** How many times it counts, after cloning. */
  copies: number;
  /** The next observation's state, one-hot. Null where there is none, and throughout for a single-task model. */
  next: readonly number[] | null;
}

export type Sample = readonly Case[];

/** What one setting of a learner gave on cases that it was not trained on. */
export interface Trial {
  scores: number[];
  /** Its mean AUC for the next state, where that should have a say in the choice of setting. */
  nextAuc?: number;
  /** The epoch that early stopping kept. */
  epochs?: number;
}

/** A kind of model with its grid of settings. Trying the whole grid in one call lets the settings share their work. */
export interface Learner<Model> {
  /** Each in words. */
  settings: string[];
  tryAll: (training: Sample, held: Sample, seed: number) => Trial[];
  /** `trials` are this setting's, one for each inner fold. */
  fit: (training: Sample, setting: number, seed: number, trials: readonly Trial[]) => Model;
}

/** Which columns a model reads, and how they are standardised. */
export interface Scaling {
  columns: number[];
  means: number[];
  sds: number[];
}

/** Leaves out the columns that do not vary in these rows. */
export function scalingOf(rows: readonly Float64Array[], candidates: readonly number[]): Scaling {
  const varying = candidates
    .map((column) => ({ column, sd: deviation(rows, (row) => row[column]) ?? 0 }))
    .filter(({ sd }) => sd > 0 && Number.isFinite(sd));
  return {
    columns: varying.map(({ column }) => column),
    means: varying.map(({ column }) => mean(rows, (row) => row[column])!),
    sds: varying.map(({ sd }) => sd),
  };
}

/** A missing value becomes the training rows' mean. */
export function standardised({ columns, means, sds }: Scaling, row: Float64Array): Float64Array {
  const x = new Float64Array(columns.length);
  for (let at = 0; at < x.length; at++) x[at] = (row[columns[at]!]! - means[at]!) / sds[at]! || 0;
  return x;
}

/** Minority cloning to 1:1. The copies that do not divide evenly are spread over the minority's cases. */
export function cloned(sample: Sample): Sample {
  const positives = sum(sample, ({ y }) => y);
  const minority = positives * 2 < sample.length ? 1 : 0;
  const few = Math.min(positives, sample.length - positives);
  const upTo = (cases: number): number => Math.floor((cases * (sample.length - few)) / few);
  let seen = 0;
  return sample.map((each) =>
    each.y === minority ? { ...each, copies: upTo(++seen) - upTo(seen - 1) } : each,
  );
}

/** How many next states the sample's cases carry. 0 for a single task. */
export function nextWidth(sample: Sample): number {
  return sample.find(({ next }) => next)?.next?.length ?? 0;
}

export function widthOf(sample: Sample): number {
  return sample[0]?.x.length ?? 0;
}

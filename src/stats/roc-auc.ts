import { rollups, sum } from "d3-array";
import { type Estimate, estimate, undefinedBecause } from "./estimate";

export interface Scored {
  isPositive: boolean;
  score: number;
}

/** The chance that a positive case outscores a negative one. A tie counts a half, and it is never flipped. */
export function rocAuc(cases: readonly Scored[]): Estimate {
  const positives = sum(cases, ({ isPositive }) => Number(isPositive));
  const negatives = cases.length - positives;
  if (positives === 0 || negatives === 0)
    return undefinedBecause("AUC needs both positive and negative cases.");
  const ties = rollups(
    cases,
    (tied) => ({ all: tied.length, positive: sum(tied, ({ isPositive }) => Number(isPositive)) }),
    ({ score }) => score,
  ).sort(([a], [b]) => a - b);
  let negativesBelow = 0;
  let wins = 0;
  for (const [, { all, positive }] of ties) {
    wins += positive * (negativesBelow + (all - positive) / 2);
    negativesBelow += all - positive;
  }
  return estimate(wins / (positives * negatives));
}

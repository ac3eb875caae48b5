import { type ConfusionTable, margins } from "./confusion-table";
import { type Estimate, type Interval, undefinedBecause, Z_95 } from "./estimate";

/** A variance below this is rounding error. */
const NO_VARIANCE = 1e-20;

export const NOTHING_IN_COMMON = undefinedBecause("No unit was coded by two coders.");
export const SINGLE_CODE = undefinedBecause(
  "Only one code was ever used, so chance alone predicts full agreement.",
);

/** How far apart two categories count: all alike, or by their distance on the declared scale, or by its square. */
export type Weighting = "none" | "linear" | "quadratic";

/** `low` and `high` are the large-sample 95% interval, clipped to [-1, 1]. It assumes independent units. */
export interface KappaDetail extends Interval {
  /** 0 where agreement is perfect or a coder never varied. The interval then says nothing. */
  se: number;
  /** Kappa over its standard error under no agreement beyond chance. Null where that is 0. */
  z: number | null;
}

/** Cohen's kappa (1960, weighted 1968), with the standard errors of Fleiss, Cohen and Everitt (1969). */
export function cohenKappa(table: ConfusionTable, weighting: Weighting = "none"): Estimate<KappaDetail> {
  const { rows, columns, total } = margins(table);
  if (total === 0) return NOTHING_IN_COMMON;
  const distance = distanceBetween(table.length, weighting);
  const sumOverCells = (term: (row: number, column: number) => number): number => {
    let result = 0;
    for (let row = 0; row < table.length; row++) {
      for (let column = 0; column < table.length; column++) result += term(row, column);
    }
    return result;
  };

  // Disagreements, not agreements, so that "none is expected" is an exact 0.
  const observed = sumOverCells((i, j) => table[i]![j]! * distance(i, j)) / total;
  const expected = sumOverCells((i, j) => rows[i]! * columns[j]! * distance(i, j)) / total ** 2;
  if (expected === 0) return SINGLE_CODE;
  const ratio = observed / expected;

  const meanDistances = (counts: number[]): number[] =>
    counts.map((_, i) => counts.reduce((all, count, j) => all + count * distance(i, j), 0) / total);
  const ofRow = meanDistances(columns);
  const ofColumn = meanDistances(rows);
  const standardError = (share: (i: number, j: number) => number, atRatio: number): number => {
    const influence = (i: number, j: number): number =>
      (ofRow[i]! + ofColumn[j]! - expected) * atRatio - distance(i, j);
    const variance = sumOverCells((i, j) => share(i, j) * influence(i, j) ** 2);
    return variance < NO_VARIANCE ? 0 : Math.sqrt(variance / total) / expected;
  };
  const se = standardError((i, j) => table[i]![j]! / total, ratio);
  const seUnderChance = standardError((i, j) => (rows[i]! * columns[j]!) / total ** 2, 1);

  const value = 1 - ratio;
  return {
    kind: "value",
    value,
    se,
    low: Math.max(-1, value - Z_95 * se),
    high: Math.min(1, value + Z_95 * se),
    z: seUnderChance === 0 ? null : value / seUnderChance,
  };
}

function distanceBetween(size: number, weighting: Weighting): (row: number, column: number) => number {
  const widest = Math.max(1, size - 1);
  if (weighting === "linear") return (row, column) => Math.abs(row - column) / widest;
  if (weighting === "quadratic") return (row, column) => ((row - column) / widest) ** 2;
  return (row, column) => (row === column ? 0 : 1);
}

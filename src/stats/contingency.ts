import gammaln from "@stdlib/math-base-special-gammaln";
import { range, sum, transpose } from "d3-array";
import { pOfChiSquare } from "./distributions";
import { type Estimate, undefinedBecause } from "./estimate";

// Both tests take each count to be of independent cases. Trials of one child are not: see clustered.ts.

type Counts = readonly (readonly number[])[];

/** Pearson's test of independence. Yates's correction is for a 2x2 table. */
export function chiSquare(table: Counts, { yates = false } = {}): Estimate<{ df: number; p: number }> {
  const rows = table.map((row) => sum(row));
  const columns = transpose<number>(table as number[][]).map((column) => sum(column));
  const df = (rows.length - 1) * (columns.length - 1);
  if (df < 1 || [...rows, ...columns].includes(0)) return undefinedBecause("A row or a column is empty.");
  const total = sum(rows);
  const value = sum(table, (cells, row) =>
    sum(cells, (observed, column) => {
      const expected = (rows[row]! * columns[column]!) / total;
      return Math.max(0, Math.abs(observed - expected) - (yates ? 0.5 : 0)) ** 2 / expected;
    }),
  );
  return { kind: "value", value, df, p: pOfChiSquare(value, df) };
}

/** Fisher's exact test of a 2x2 table. `p` sums the tables that are no likelier than this one. */
export function fisherExact(table: Counts): {
  p: number;
  pLess: number;
  pGreater: number;
  oddsRatio: Estimate;
} {
  const [a = 0, b = 0, c = 0, d = 0] = table.flat();
  const [top, bottom, left] = [a + b, c + d, a + c];
  const chance = (corner: number): number =>
    Math.exp(logChoose(top, corner) + logChoose(bottom, left - corner) - logChoose(top + bottom, left));
  const corners = range(Math.max(0, left - bottom), Math.min(top, left) + 1);
  const chanceOf = (counts: (corner: number) => boolean): number =>
    Math.min(1, sum(corners.filter(counts), chance));
  // The slack keeps a table that is exactly as likely from being lost to rounding.
  const observed = chance(a) * (1 + 1e-7);
  return {
    p: chanceOf((corner) => chance(corner) <= observed),
    pLess: chanceOf((corner) => corner <= a),
    pGreater: chanceOf((corner) => corner >= a),
    oddsRatio:
      b * c === 0 ? undefinedBecause("A cell is empty.") : { kind: "value", value: (a * d) / (b * c) },
  };
}

function logChoose(n: number, k: number): number {
  return gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1);
}

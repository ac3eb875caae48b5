import { cohenKappa, type KappaDetail } from "./cohen-kappa";
import { type ConfusionTable, margins, zeroTable } from "./confusion-table";
import type { Estimate } from "./estimate";
import { patternsOf, type RatingRow, type Ratings } from "./ratings";

/** Two coders, by column and the earlier first, on the units that both rated. */
export interface CoderPair {
  first: number;
  second: number;
  n: number;
  table: ConfusionTable;
  kappa: Estimate<KappaDetail>;
}

/** Every pair of coders with a unit in common. */
export function coderPairs(ratings: Ratings): CoderPair[] {
  const { rows, counts } = patternsOf(ratings);
  const tables = new Map<number, number[][]>();
  rows.forEach((row, pattern) => {
    for (const [first, second] of ratedPairs(row)) {
      const key = first * ratings.coders + second;
      if (!tables.has(key)) tables.set(key, zeroTable(ratings.categories));
      tables.get(key)![row[first]!]![row[second]!]! += counts[pattern]!;
    }
  });
  return [...tables]
    .sort(([a], [b]) => a - b)
    .map(([key, table]) => ({
      first: Math.floor(key / ratings.coders),
      second: key % ratings.coders,
      n: margins(table).total,
      table,
      kappa: cohenKappa(table),
    }));
}

/** The pairs of columns in which a row has something, the earlier first. */
export function ratedPairs(row: readonly unknown[]): [number, number][] {
  const rated = row.flatMap((rating, coder) => (rating === null ? [] : [coder]));
  return rated.flatMap((first, at) => rated.slice(at + 1).map((second): [number, number] => [first, second]));
}

/** A cell of two coders' confusion table. */
export interface Cell {
  first: number;
  second: number;
  row: number;
  column: number;
}

export function isInCell(ratings: RatingRow, { first, second, row, column }: Cell): boolean {
  return ratings[first] === row && ratings[second] === column;
}

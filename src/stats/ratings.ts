import { ascending } from "d3-array";

/** A category's position on the scale, or null for missing. */
export type Rating = number | null;
/** One unit's ratings, a column for each coder. */
export type RatingRow = readonly Rating[];

export interface Ratings {
  /** How many categories the scale declares, used or not. */
  categories: number;
  coders: number;
  rows: readonly RatingRow[];
  /** How many units each row stands for, where that is not one. */
  weights?: readonly number[];
}

/** The distinct rows of some ratings. Every statistic depends only on how often each occurs. */
export interface Patterns {
  categories: number;
  coders: number;
  rows: RatingRow[];
  counts: Float64Array;
  /** The pattern of each of the original rows. */
  ofRow: Int32Array;
}

/** Patterns come in an order of their own, so that a seeded resample does not depend on the order of units. */
export function patternsOf({ categories, coders, rows, weights }: Ratings): Patterns {
  const prefixes = new Map<number, number>();
  const found = new Map<number, RatingRow>();
  const ofRow = new Int32Array(rows.length);
  rows.forEach((row, index) => {
    let prefix = 0;
    for (let coder = 0; coder < coders; coder++) {
      const rating = row[coder] ?? null;
      if (rating === null) continue;
      const step = (prefix * coders + coder) * categories + rating;
      prefix = prefixes.get(step) ?? prefixes.size + 1;
      if (prefix > prefixes.size) prefixes.set(step, prefix);
    }
    if (!found.has(prefix)) found.set(prefix, row);
    ofRow[index] = prefix;
  });

  const sorted = Array.from(found, ([prefix, row]) => ({ prefix, row, key: row.join() })).sort((a, b) =>
    ascending(a.key, b.key),
  );
  const positions = new Int32Array(prefixes.size + 1);
  sorted.forEach(({ prefix }, position) => (positions[prefix] = position));
  const counts = new Float64Array(sorted.length);
  ofRow.forEach((prefix, index) => {
    ofRow[index] = positions[prefix]!;
    counts[positions[prefix]!]! += weights?.[index] ?? 1;
  });
  return { categories, coders, rows: sorted.map(({ row }) => row), counts, ofRow };
}

/** Beyond two coders no statistic asks who gave a rating, and forgetting it leaves far fewer patterns. */
export function pooled(patterns: Patterns): Patterns {
  if (patterns.coders <= 2) return patterns;
  const rows = patterns.rows.map((row) => given(row).sort(ascending));
  const merged = patternsOf({ ...patterns, rows, weights: [...patterns.counts] });
  return { ...merged, ofRow: patterns.ofRow.map((pattern) => merged.ofRow[pattern]!) };
}

export function given(row: RatingRow): number[] {
  return row.filter((rating) => rating !== null);
}

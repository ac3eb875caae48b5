import { rollups } from "d3-array";
import { type ConfusionTable, zeroTable } from "./confusion-table";
import { given, type Patterns } from "./ratings";

/** The sums that every agreement statistic is made from. */
export interface Tally {
  /** Units with at least one rating, and each category's share of a unit's ratings, summed over them. */
  rated: number;
  shares: number[];
  /** Units with at least two ratings, and each ordered pair of categories' share of a unit's pairs, summed. */
  paired: number;
  pairShares: ConfusionTable;
  /** Krippendorff's coincidences: the same pairs, with a unit weighing as much as it has ratings. */
  coincidences: ConfusionTable;
  /** Null unless there are exactly two coders. */
  table: ConfusionTable | null;
}

/** Returns a function from how often each pattern occurs to the tally, to be called for every resample. */
export function tallier({ categories, coders, rows }: Patterns): (counts: Float64Array) => Tally {
  const patterns = rows.map((row) => {
    const ratings = given(row);
    const votes = rollups(
      ratings,
      (same) => same.length,
      (category) => category,
    ).map(([category, count]) => ({ category, count }));
    return { ratings, votes };
  });

  return (counts) => {
    const shares = Array.from({ length: categories }, () => 0);
    const pairShares = zeroTable(categories);
    const coincidences = zeroTable(categories);
    const table = coders === 2 ? zeroTable(categories) : null;
    let rated = 0;
    let paired = 0;
    patterns.forEach(({ ratings, votes }, pattern) => {
      const units = counts[pattern]!;
      const size = ratings.length;
      if (units === 0 || size === 0) return;
      rated += units;
      for (const { category, count } of votes) shares[category]! += (units * count) / size;
      if (size === 1) return;
      paired += units;
      if (table) table[ratings[0]!]![ratings[1]!]! += units;
      for (const first of votes) {
        for (const second of votes) {
          const pairs = (units * first.count * (second.count - (first === second ? 1 : 0))) / (size - 1);
          coincidences[first.category]![second.category]! += pairs;
          pairShares[first.category]![second.category]! += pairs / size;
        }
      }
    });
    return { rated, shares, paired, pairShares, coincidences, table };
  };
}

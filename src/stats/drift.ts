import { range } from "d3-array";
import { given } from "./ratings";
import { type ClusteredRatings, type Figure, kappaFigure, type Resampling } from "./reliability";

const MOST_STRETCHES = 8;
export const FEWEST_IN_STRETCH = 20;
/** A stretch's interval is only looked at, never quoted, so it takes this share of the draws. */
const SHARE_OF_DRAWS = 0.25;

/** Consecutive units. `from` and `to` are the times of its first and last. */
export interface Stretch {
  from: number;
  to: number;
  n: number;
  kappa: Figure;
}

/** Kappa in equal stretches of units, in time order. Empty where there are too few units for two. */
export function drift(
  ratings: ClusteredRatings,
  times: readonly number[],
  resampling: Resampling,
): Stretch[] {
  const inOrder = range(ratings.rows.length)
    .filter((unit) => given(ratings.rows[unit]!).length > 1)
    .sort((a, b) => times[a]! - times[b]!);
  const count = Math.min(MOST_STRETCHES, Math.floor(inOrder.length / FEWEST_IN_STRETCH));
  if (count < 2) return [];
  const start = (stretch: number): number => Math.round((stretch * inOrder.length) / count);
  const { clusters } = ratings;
  return range(count).map((stretch) => {
    const units = inOrder.slice(start(stretch), start(stretch + 1));
    const kappa = kappaFigure(
      {
        ...ratings,
        rows: units.map((unit) => ratings.rows[unit]!),
        clusters: clusters && units.map((unit) => clusters[unit]!),
      },
      { clusterName: resampling.clusterName, draws: resampling.draws * SHARE_OF_DRAWS },
    );
    return { from: times[units[0]!]!, to: times[units.at(-1)!]!, n: units.length, kappa };
  });
}

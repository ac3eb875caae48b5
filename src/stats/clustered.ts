import { deviation, range, sum } from "d3-array";
import { type ClusterKind, FEWEST_CLUSTERS, resampler } from "./bootstrap";
import { tInterval } from "./distributions";
import { type Interval, undefinedBecause, Z_95 } from "./estimate";
import { seededRandom } from "./random";
import { type TTest, tTest, welchT } from "./t-tests";

// Cases of one participant are not independent, so everything here resamples whole participants.

export const RESAMPLES = 1000;
export const RESAMPLE_SEED = 1;

export interface Clustered {
  /** The participant, or whatever else holds cases together. */
  cluster: string;
}

/** A number for each case, or null where it has none. Presence is 1 and absence 0. */
export type Measure<Case> = (each: Case) => number | null;

export interface Mean {
  /** The measure's sum, which for a share is a count, and how many cases and clusters have it. */
  total: number;
  of: number;
  clusters: number;
  /** Null with too few clusters. */
  interval: Interval | null;
}

export interface Effect {
  /** Whether clusters are compared with themselves or with each other. */
  design: "within" | "between";
  clusters: number;
  test: TTest;
}

/** Wilson's interval, for as many independent cases as would give the bootstrap's error (Korn and Graubard). */
export function clusteredShares<Case extends Clustered>(
  cases: readonly Case[],
  measures: readonly Measure<Case>[],
): Mean[] {
  return ratios(sumsOf(cases, measures)).map(({ top, bottom, clusters, error }) => {
    const mean = { total: top, of: bottom, clusters, interval: null };
    if (clusters < FEWEST_CLUSTERS) return mean;
    const share = top / bottom;
    // A share of none or all has no error to go by, and each cluster then counts as one case.
    const size = share === 0 || share === 1 ? clusters : Math.min(bottom, (share * (1 - share)) / error ** 2);
    const reach = tInterval(0, 1, clusters - 1).high ** 2 / size;
    const centre = (share + reach / 2) / (1 + reach);
    const margin = Math.sqrt(reach * share * (1 - share) + reach ** 2 / 4) / (1 + reach);
    return { ...mean, interval: { low: Math.max(0, centre - margin), high: Math.min(1, centre + margin) } };
  });
}

export function clusteredMean<Case extends Clustered>(cases: readonly Case[], measure: Measure<Case>): Mean {
  const { top, bottom, clusters, error } = ratios(sumsOf(cases, [measure]))[0]!;
  const interval = clusters < FEWEST_CLUSTERS ? null : tInterval(top / bottom, error, clusters - 1);
  return { total: top, of: bottom, clusters, interval };
}

/** The change in each measure for one step of `x`, with each cluster compared only with itself. */
export function slopesWithin<Case extends Clustered>(
  cases: readonly Case[],
  x: Measure<Case>,
  measures: readonly Measure<Case>[],
): Effect[] {
  return slopes(momentsOf(cases, x, measures));
}

/**
 * Each measure's mean where `isIn` is 1, minus that where it is 0. Where enough clusters are on both sides, they are
 * compared with themselves. Otherwise it is Welch's test on the means of those that are on one side.
 */
export function differences<Case extends Clustered>(
  cases: readonly Case[],
  isIn: Measure<Case>,
  measures: readonly Measure<Case>[],
  fewestEachSide = FEWEST_CLUSTERS,
): Effect[] {
  const moments = momentsOf(cases, isIn, measures);
  return slopes(moments).map((within, index) => {
    if (within.clusters >= FEWEST_CLUSTERS) return within;
    const meansAt = (side: number): number[] =>
      moments[index]!.filter(({ n, x }) => n > 0 && x === side * n).map(({ n, y }) => y / n);
    const [inside, outside] = [meansAt(1), meansAt(0)];
    const isEnough = Math.min(inside.length, outside.length) >= fewestEachSide;
    const test = isEnough
      ? welchT(inside, outside)
      : undefinedBecause(`It needs ${fewestEachSide} on each side.`);
    return { design: "between", clusters: inside.length + outside.length, test };
  });
}

/** The Mantel-Haenszel odds ratio of each measure with `x`, within clusters. Both are 0 or 1. The test is against 1. */
export function oddsRatios<Case extends Clustered>(
  cases: readonly Case[],
  x: Measure<Case>,
  measures: readonly Measure<Case>[],
): Effect[] {
  // As a share of the two kinds of pair, so that no resample divides by zero.
  const pairs = momentsOf(cases, x, measures).map((clusters) =>
    clusters.map(({ n, x: xs, y, xy }): Pair => {
      const [concordant, discordant] = [xy * (n - xs - y + xy), (xs - xy) * (y - xy)];
      return n === 0 ? [0, 0] : [concordant / n, (concordant + discordant) / n];
    }),
  );
  return ratios(pairs).map(({ top, bottom, clusters, error }) => {
    const share = top / bottom;
    const refused = (reason: string): Effect => ({
      design: "within",
      clusters,
      test: undefinedBecause(reason),
    });
    if (clusters < FEWEST_CLUSTERS)
      return refused(`Fewer than ${FEWEST_CLUSTERS} participants vary in both.`);
    if (share < ROUNDING || share > 1 - ROUNDING)
      return refused("There is no exception, so it is 0 or infinite.");
    const log = tTest(Math.log(share / (1 - share)), error / (share * (1 - share)), clusters - 1);
    if (log.kind === "undefined") return refused(log.reason);
    const test = { ...log, value: Math.exp(log.value), low: Math.exp(log.low), high: Math.exp(log.high) };
    return { design: "within", clusters, test };
  });
}

const ROUNDING = 1e-12;

/** One cluster's part of a ratio of sums. */
type Pair = [top: number, bottom: number];

interface Moments {
  n: number;
  x: number;
  y: number;
  xx: number;
  xy: number;
  yy: number;
}

function slopes(moments: Moments[][]): Effect[] {
  const pairs = moments.map((clusters) =>
    clusters.map(({ n, x, y, xx, xy }): Pair => {
      const spread = xx - (x * x) / n;
      return spread > ROUNDING * xx ? [xy - (x * y) / n, spread] : [0, 0];
    }),
  );
  return ratios(pairs).map(({ top, bottom, clusters, error: resampled }, index) => {
    // Where a rare outcome misses the smaller group, every resample agrees. So the error is at least that of
    // shuffling each cluster's own cases. That one is known, not estimated, so it is scaled to undo the t's widening.
    const shuffled = sum(
      moments[index]!,
      ({ n, y, yy }, cluster) => (pairs[index]![cluster]![1] * (yy - (y * y) / n)) / (n - 1),
    );
    if (clusters < FEWEST_CLUSTERS) {
      return {
        design: "within",
        clusters,
        test: undefinedBecause(`It varies within fewer than ${FEWEST_CLUSTERS} participants.`),
      };
    }
    const floor = ((Math.sqrt(shuffled) / bottom) * Z_95) / tInterval(0, 1, clusters - 1).high;
    return {
      design: "within",
      clusters,
      test: tTest(top / bottom, Math.max(resampled, floor), clusters - 1),
    };
  });
}

function sumsOf<Case extends Clustered>(
  cases: readonly Case[],
  measures: readonly Measure<Case>[],
): Pair[][] {
  return momentsOf(cases, () => 0, measures).map((clusters) => clusters.map(({ n, y }) => [y, n]));
}

/** By measure, then by cluster. */
function momentsOf<Case extends Clustered>(
  cases: readonly Case[],
  xOf: Measure<Case>,
  measures: readonly Measure<Case>[],
): Moments[][] {
  const byCluster = new Map<string, Moments[]>();
  for (const each of cases) {
    const x = xOf(each);
    if (x === null) continue;
    let held = byCluster.get(each.cluster);
    if (!held)
      byCluster.set(each.cluster, (held = measures.map(() => ({ n: 0, x: 0, y: 0, xx: 0, xy: 0, yy: 0 }))));
    for (let index = 0; index < measures.length; index++) {
      const y = measures[index]!(each);
      if (y === null) continue;
      const moments = held[index]!;
      moments.n++;
      moments.x += x;
      moments.y += y;
      moments.xx += x * x;
      moments.xy += x * y;
      moments.yy += y * y;
    }
  }
  const clusters = [...byCluster.keys()].sort().map((cluster) => byCluster.get(cluster)!);
  return measures.map((_, index) => clusters.map((held) => held[index]!));
}

/** Ratios of sums over the same clusters, with their bootstrap errors. A cluster with a bottom of 0 does not count. */
function ratios(
  pairs: readonly Pair[][],
): { top: number; bottom: number; clusters: number; error: number }[] {
  const kinds = new Map<string, ClusterKind>();
  const patterns = range(2 * pairs.length);
  for (const cluster of range(pairs[0]?.length ?? 0)) {
    const counts = pairs.flatMap((ratio) => ratio[cluster]!);
    const kind = kinds.get(counts.join());
    if (kind) kind.clusters++;
    else kinds.set(counts.join(), { clusters: 1, patterns, counts });
  }
  const counted = pairs.map((ratio) => ratio.filter(([, bottom]) => bottom > 0).length);
  const draws = counted.some((clusters) => clusters >= FEWEST_CLUSTERS)
    ? Array.from(
        { length: RESAMPLES },
        resampler([...kinds.values()], patterns.length, seededRandom(RESAMPLE_SEED)),
      )
    : [];
  return pairs.map((ratio, index) => {
    const clusters = counted[index]!;
    const spread = deviation(draws, (draw) => draw[2 * index]! / draw[2 * index + 1]!) ?? 0;
    // The bootstrap's variance divides by the number of clusters, where an unbiased one divides by one less.
    const error = spread * Math.sqrt(clusters / (clusters - 1));
    return { top: sum(ratio, ([top]) => top), bottom: sum(ratio, ([, bottom]) => bottom), clusters, error };
  });
}

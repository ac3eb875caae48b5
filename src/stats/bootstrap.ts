import { ascending, quantileSorted, sum } from "d3-array";
import { randomBinomial } from "d3-random";
import { type Estimate, type Interval, type Undefined, undefinedBecause } from "./estimate";
import type { Random } from "./random";
import type { Patterns } from "./ratings";

/** With fewer, a resample has too few forms for its percentiles to mean anything. */
export const FEWEST_CLUSTERS = 5;
/** Past this share of resamples without a value, the rest are no fair picture of the statistic. */
const MOST_UNDEFINED = 0.05;
/** From this many alike clusters on, one binomial draw is quicker than picking them one by one. */
const BINOMIAL_FROM = 64;

export type BootstrapInterval = ({ kind: "interval" } & Interval) | Undefined;

/** Clusters, such as participants, that hold the same patterns equally often. */
export interface ClusterKind {
  clusters: number;
  patterns: number[];
  counts: number[];
}

/** `clusterOfRow` names each original row's cluster. Without it, every unit is a cluster of its own. */
export function clusterKinds(
  { counts, ofRow }: Patterns,
  clusterOfRow?: readonly string[],
  weights?: readonly number[],
): ClusterKind[] {
  if (!clusterOfRow) {
    return Array.from(counts, (clusters, pattern) => ({ clusters, patterns: [pattern], counts: [1] }));
  }
  const clusters = new Map<string, Map<number, number>>();
  clusterOfRow.forEach((name, row) => {
    let held = clusters.get(name);
    if (!held) clusters.set(name, (held = new Map()));
    held.set(ofRow[row]!, (held.get(ofRow[row]!) ?? 0) + (weights?.[row] ?? 1));
  });
  const kinds = new Map<string, ClusterKind>();
  for (const held of clusters.values()) {
    const patterns = [...held.keys()].sort(ascending);
    const kind = { clusters: 0, patterns, counts: patterns.map((pattern) => held.get(pattern)!) };
    const key = `${kind.patterns.join()}:${kind.counts.join()}`;
    if (!kinds.has(key)) kinds.set(key, kind);
    kinds.get(key)!.clusters++;
  }
  return [...kinds.keys()].sort().map((key) => kinds.get(key)!);
}

/**
 * Returns a function that draws as many clusters as there are, with replacement, and says how often each pattern
 * then occurs. No unit is visited: a draw costs as much as there are kinds of cluster.
 */
export function resampler(
  kinds: readonly ClusterKind[],
  patterns: number,
  random: Random,
): () => Float64Array {
  const binomial = randomBinomial.source(random);
  const total = sum(kinds, (kind) => kind.clusters);
  const common = kinds.flatMap(({ clusters }, kind) => (clusters >= BINOMIAL_FROM ? [kind] : []));
  const rare = Int32Array.from(
    kinds.flatMap(({ clusters }, kind) =>
      clusters < BINOMIAL_FROM ? Array.from({ length: clusters }, () => kind) : [],
    ),
  );
  // Flat, so that the loop below runs through memory in order.
  const heldPatterns = Int32Array.from(kinds.flatMap((kind) => kind.patterns));
  const heldCounts = Float64Array.from(kinds.flatMap((kind) => kind.counts));
  const sizes = Int32Array.from(kinds, (kind) => kind.patterns.length);
  const picked = new Int32Array(kinds.length);

  return () => {
    picked.fill(0);
    let picks = total;
    let pool = total;
    for (const kind of common) {
      const { clusters } = kinds[kind]!;
      picked[kind] = binomial(picks, clusters / pool)();
      picks -= picked[kind]!;
      pool -= clusters;
    }
    for (; picks > 0; picks--) picked[rare[Math.floor(random() * rare.length)]!]!++;

    const counts = new Float64Array(patterns);
    for (let kind = 0, start = 0; kind < sizes.length; start += sizes[kind++]!) {
      const times = picked[kind]!;
      if (times === 0) continue;
      for (let at = start, end = start + sizes[kind]!; at < end; at++) {
        counts[heldPatterns[at]!]! += times * heldCounts[at]!;
      }
    }
    return counts;
  };
}

/** A statistic's values over the resamples. */
export class Draws {
  readonly #values: number[] = [];
  #undefined = 0;

  add(result: Estimate): void {
    if (result.kind === "value") this.#values.push(result.value);
    else this.#undefined++;
  }

  /** The middle 95%. */
  interval(): BootstrapInterval {
    if (this.#undefined > MOST_UNDEFINED * (this.#undefined + this.#values.length)) {
      return undefinedBecause("The code is too rare: many resamples hold no case of it.");
    }
    const sorted = Array.from(Float64Array.from(this.#values).sort());
    const [low, high] = [quantileSorted(sorted, 0.025)!, quantileSorted(sorted, 0.975)!];
    if (high - low < 1e-12) {
      return undefinedBecause("The resamples all give the same value, which does not make it certain.");
    }
    return { kind: "interval", low, high };
  }
}

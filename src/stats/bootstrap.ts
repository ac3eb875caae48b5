import { ascending, max, quantileSorted, range, sum } from "d3-array";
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
  const pick = picker(kinds, random);
  const holders = range(patterns).map((): number[] => []);
  kinds.forEach((kind, position) =>
    kind.patterns.forEach((pattern, at) => holders[pattern]!.push(position, kind.counts[at]!)),
  );
  const packed = holders.map((pairs) => Float64Array.from(pairs));
  const { base, scales } = digits(kinds);
  const picked = range(4).map(() => new Float64Array(kinds.length));
  let ready: Float64Array[] = [];

  return () => {
    if (ready.length === 0) {
      for (const times of picked) {
        times.fill(0);
        for (const scale of scales) pick(times, scale);
      }
      const sums = packed.map((pairs) => fourSums(pairs, picked));
      ready = picked.flatMap((_, at) => {
        const numbers = new Float64Array(sums.map((four) => four[at]!));
        if (scales.length === 1) return [numbers];
        return scales.map((scale) =>
          numbers.map((number) => Math.floor(number / scale) - Math.floor(number / scale / base) * base),
        );
      });
    }
    return ready.shift()!;
  };
}

/**
 * A double holds whole numbers exactly up to 2^53. In a base that no draw's count can reach, each of its digits can
 * therefore hold another draw, and one multiplication serves them all. `scales` are the digits' place values.
 */
function digits(kinds: readonly ClusterKind[]): { base: number; scales: number[] } {
  const areWhole = kinds.every(({ counts }) =>
    counts.every((count) => Number.isInteger(count) && count >= 0),
  );
  const largest = max(kinds, ({ counts }) => max(counts)) || 1;
  const bits = Math.ceil(Math.log2(sum(kinds, ({ clusters }) => clusters) * largest + 2));
  const count = areWhole ? Math.max(1, Math.floor(53 / bits)) : 1;
  return { base: 2 ** bits, scales: range(count).map((digit) => 2 ** (bits * digit)) };
}

/** Returns a function that adds `scale` times how often each kind is picked: a multinomial draw. */
function picker(
  kinds: readonly ClusterKind[],
  random: Random,
): (picked: Float64Array, scale: number) => void {
  const binomial = randomBinomial.source(random);
  const total = sum(kinds, (kind) => kind.clusters);
  const common = kinds.flatMap(({ clusters }, kind) => (clusters >= BINOMIAL_FROM ? [kind] : []));
  const rare = Int32Array.from(
    kinds.flatMap(({ clusters }, kind) => (clusters < BINOMIAL_FROM ? range(clusters).fill(kind) : [])),
  );
  return (picked, scale) => {
    let picks = total;
    let pool = total;
    for (const kind of common) {
      const { clusters } = kinds[kind]!;
      const times = binomial(picks, clusters / pool)();
      picked[kind]! += times * scale;
      picks -= times;
      pool -= clusters;
    }
    for (let left = picks | 0; left > 0; left--) picked[rare[(random() * rare.length) | 0]!]! += scale;
  };
}

/** One pattern's sum in four sets of picks, from pairs of a kind and its count. Sharing the loop saves a third. */
function fourSums(pairs: Float64Array, picked: readonly Float64Array[]): number[] {
  const [first, second, third, fourth] = picked as [Float64Array, Float64Array, Float64Array, Float64Array];
  let [a, b, c, d] = [0, 0, 0, 0];
  for (let at = 0; at < pairs.length; at += 2) {
    const kind = pairs[at]! | 0;
    const count = pairs[at + 1]!;
    a += first[kind]! * count;
    b += second[kind]! * count;
    c += third[kind]! * count;
    d += fourth[kind]! * count;
  }
  return [a, b, c, d];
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

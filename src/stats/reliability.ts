import { sum } from "d3-array";
import { categoryKappas, kappaOf } from "./agreement";
import { type BootstrapInterval, clusterKinds, Draws, FEWEST_CLUSTERS, resampler } from "./bootstrap";
import {
  gwetAc1,
  krippendorffAlpha,
  pabak,
  perCategory,
  percentAgreement,
  positiveAgreement,
  prevalences,
} from "./coefficients";
import { cohenKappa } from "./cohen-kappa";
import { type Estimate, type Interval, undefinedBecause } from "./estimate";
import { seededRandom } from "./random";
import { given, type Patterns, patternsOf, pooled, type Ratings } from "./ratings";
import { type Tally, tallier } from "./tally";

/** Fixed, so that the same data give the same interval on every device. */
const SEED = 1;

export interface ClusteredRatings extends Ratings {
  /** What is resampled as a whole, usually the participant of each row. Without it, single units are. */
  clusters?: readonly string[];
}

export interface Resampling {
  draws: number;
  /** What a cluster is, in the plural, such as "participants". */
  clusterName: string;
  onProgress?: (share: number) => void;
}

/** A statistic with its bootstrap interval. */
export type Figure = Estimate<{ interval: BootstrapInterval }>;

/** One category against all the others. */
export interface CategoryReliability {
  prevalence: number;
  /** Units with two or more ratings in which any coder used it. */
  positives: number;
  positiveAgreement: Figure;
  kappa: Figure;
  ac1: Figure;
}

export interface Reliability {
  /** Units with two or more ratings. */
  n: number;
  clusters: number;
  /** Cohen's for exactly two coders, otherwise Fleiss'. */
  kappaName: "Cohen's" | "Fleiss'";
  kappa: Figure;
  /** Only Cohen's kappa has one, and only where its standard error is above 0. */
  largeSample: Interval | null;
  agreement: Figure;
  ac1: Figure;
  pabak: Figure;
  /** Ordinal on an ordinal scale. */
  alpha: Figure;
  /** For two coders on an ordinal scale. */
  weighted: { linear: Figure; quadratic: Figure } | null;
  perCategory: CategoryReliability[];
}

/** The statistics that a paper reports for one code, each with a percentile interval from resampled clusters. */
export function reliability(
  ratings: ClusteredRatings,
  scale: "nominal" | "ordinal",
  resampling: Resampling,
): Reliability {
  const { figures, patterns, tally, clusters } = bootstrapped(ratings, resampling, (sample) => {
    const binary = perCategory(sample);
    const { table } = sample;
    return {
      overall: [kappaOf(sample), percentAgreement(sample), gwetAc1(sample), pabak(sample)],
      alpha: [krippendorffAlpha(sample, scale)],
      weighted:
        table && scale === "ordinal" ? [cohenKappa(table, "linear"), cohenKappa(table, "quadratic")] : [],
      kappas: categoryKappas(binary),
      ac1s: binary.map(gwetAc1),
      positiveAgreements: binary.map((one) => positiveAgreement(one, 0)),
    };
  });
  const [kappa, agreement, ac1, adjusted] = figures.overall as [Figure, Figure, Figure, Figure];
  const [linear, quadratic] = figures.weighted;
  const cohen = tally.table && cohenKappa(tally.table);
  const positives = countPositives(patterns);
  return {
    n: tally.paired,
    clusters,
    kappaName: ratings.coders > 2 ? "Fleiss'" : "Cohen's",
    kappa,
    largeSample: cohen?.kind === "value" && cohen.se > 0 ? { low: cohen.low, high: cohen.high } : null,
    agreement,
    ac1,
    pabak: adjusted,
    alpha: figures.alpha[0]!,
    weighted: linear && quadratic ? { linear, quadratic } : null,
    perCategory: prevalences(tally).map((prevalence, category) => ({
      prevalence,
      positives: positives[category]!,
      positiveAgreement: figures.positiveAgreements[category]!,
      kappa: figures.kappas[category]!,
      ac1: figures.ac1s[category]!,
    })),
  };
}

/** Kappa alone, as `reliability` gives it. */
export function kappaFigure(ratings: ClusteredRatings, resampling: Resampling): Figure {
  return bootstrapped(ratings, resampling, (sample) => ({ kappa: [kappaOf(sample)] })).figures.kappa[0]!;
}

function bootstrapped<Name extends string>(
  ratings: ClusteredRatings,
  { draws, clusterName, onProgress }: Resampling,
  statistics: (sample: Tally) => Record<Name, Estimate[]>,
): { figures: Record<Name, Figure[]>; patterns: Patterns; tally: Tally; clusters: number } {
  const patterns = pooled(patternsOf(ratings));
  const tallyOf = tallier(patterns);
  const tally = tallyOf(patterns.counts);
  const observed = Object.entries<Estimate[]>(statistics(tally)).map(([name, results]) => ({
    name: name as Name,
    results,
    drawn: results.map(() => new Draws()),
  }));

  const kinds = clusterKinds(patterns, ratings.clusters, ratings.weights);
  const clusters = sum(kinds, (kind) => kind.clusters);
  const canResample = draws > 0 && clusters >= FEWEST_CLUSTERS;
  const resample = resampler(kinds, patterns.rows.length, seededRandom(SEED));
  for (let draw = 0; canResample && draw < draws; draw++) {
    const sample = statistics(tallyOf(resample()));
    for (const { name, drawn } of observed) sample[name].forEach((result, at) => drawn[at]!.add(result));
    onProgress?.(draw / draws);
  }

  const tooFew = undefinedBecause(`A bootstrap needs at least ${FEWEST_CLUSTERS} ${clusterName}.`);
  const entries = observed.map(({ name, results, drawn }) => [
    name,
    results.map((result, at): Figure =>
      result.kind === "undefined"
        ? result
        : { kind: "value", value: result.value, interval: canResample ? drawn[at]!.interval() : tooFew },
    ),
  ]);
  return { figures: Object.fromEntries(entries) as Record<Name, Figure[]>, patterns, tally, clusters };
}

function countPositives({ categories, rows, counts }: Patterns): number[] {
  const positives = Array.from({ length: categories }, () => 0);
  rows.map(given).forEach((ratings, pattern) => {
    if (ratings.length < 2) return;
    for (const category of new Set(ratings)) positives[category]! += counts[pattern]!;
  });
  return positives;
}

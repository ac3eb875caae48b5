import { bisectLeft, bisectRight, mean, range, sort } from "d3-array";
import { elasticNetLearner, type Linear } from "./elastic-net";
import { type BoostedTrees, boostingLearner, type Forest, smoothForestLearner } from "./forest";
import { type Learner, type Sample, widthOf } from "./sample";
import { trainingOf, tune } from "./tuning";

type Member = Linear | Forest | BoostedTrees;

/** The recommended model: the mean of its members' chances, each reading the features as ranks. */
export interface Blend {
  kind: "blend";
  /** Each column's quantiles in the training cases. */
  quantiles: number[][];
  /** The state's share of the training cases. */
  rate: number;
  members: Member[];
}

const QUANTILES = 64;
const MEMBERS = 3;
const CANDIDATES: [string, Learner<Member>][] = [
  ["forest", smoothForestLearner(false)],
  ["extra trees", smoothForestLearner(true)],
  ["boosted trees", boostingLearner],
  [
    "elastic net",
    elasticNetLearner([
      { alpha: 1, l1Ratio: 0.005 },
      { alpha: 0.1, l1Ratio: 0.05 },
      { alpha: 0.03, l1Ratio: 0.5 },
    ]),
  ],
];

/** Tunes each candidate on the inner folds and keeps the best three. */
export function fitBlend(
  sample: Sample,
  innerFolds: readonly number[],
  seed: number,
): { model: Blend; setting: string } {
  const quantiles = range(widthOf(sample)).map((column) => {
    const sorted = new Float64Array(sample.map(({ x }) => x[column]!)).sort();
    return range(QUANTILES).map((at) => sorted[Math.floor(((at + 0.5) * sorted.length) / QUANTILES)]!);
  });
  const ranked = trainingOf(
    sample.map((each) => ({ ...each, x: asRanks(quantiles, each.x) })),
    innerFolds,
    seed,
  );
  const tuned = CANDIDATES.map(([name, learner]) => ({ name, ...tune(learner, ranked) }));
  const best = sort(tuned, ({ merit }) => -merit).slice(0, MEMBERS);
  return {
    model: {
      kind: "blend",
      quantiles,
      rate: mean(sample, ({ y }) => y)!,
      members: best.map(({ fit }) => fit()),
    },
    setting: sort(best.map(({ name }) => name)).join(" + "),
  };
}

/** Centred, with a standard deviation of about 1. Tied values share their middle rank. */
export function asRanks(quantiles: readonly number[][], x: Float64Array): Float64Array {
  return x.map((value, at) => {
    const knots = quantiles[at]!;
    return ((bisectLeft(knots, value) + bisectRight(knots, value)) / knots.length - 1) * 1.75;
  });
}

/** The chance as if the state were as common as its absence, so that 0.5 divides them as it does after cloning. */
export function balanced(chance: number, rate: number): number {
  const within = (share: number): number => Math.min(1 - 1e-6, Math.max(1e-6, share));
  const [positive, negative] = [within(chance) / within(rate), (1 - within(chance)) / (1 - within(rate))];
  return positive / (positive + negative);
}

import { mean, range } from "d3-array";
import { seededRandom } from "../../stats/random";
import { type Learner, type Sample, type Trial, widthOf } from "./sample";
import { type Tree, TreeGrower, type TreeShape, treeValue } from "./tree";

export interface Forest {
  kind: "forest";
  trees: Tree[];
}

export interface BoostedTrees {
  kind: "boosted";
  /** The log odds before any tree. */
  start: number;
  trees: Tree[];
}

const SIZES = [50, 100, 200];
const SMOOTH = { leafWeights: [3, 12], trialTrees: 60, trees: 300 };
const BOOSTING = { rounds: [50, 100, 200], rate: 0.03, rowShare: 0.6, columnShare: 0.2 };

/** Breiman's forest, grown in full. The smaller forests are the first trees of the largest. */
export const forestLearner: Learner<Forest> = {
  settings: SIZES.map((size) => `${size} trees`),
  tryAll: (training, held, seed) =>
    byStages(growForest(training, SIZES.at(-1)!, {}, seed).trees, SIZES, held),
  fit: (training, setting, seed) => growForest(training, SIZES[setting]!, {}, seed),
};

/** A forest whose leaves hold several cases, which suits noisy labels. */
export function smoothForestLearner(isRandom: boolean): Learner<Forest> {
  const { leafWeights, trialTrees, trees } = SMOOTH;
  return {
    settings: leafWeights.map((leafWeight) => `leaves of ${leafWeight}`),
    tryAll: (training, held, seed) =>
      leafWeights.map((leafWeight) => {
        const forest = growForest(training, trialTrees, { leafWeight, isRandom }, seed);
        return { scores: held.map(({ x }) => forestScore(forest, x)) };
      }),
    fit: (training, setting, seed) =>
      growForest(training, trees, { leafWeight: leafWeights[setting]!, isRandom }, seed),
  };
}

export const boostingLearner: Learner<BoostedTrees> = {
  settings: BOOSTING.rounds.map((rounds) => `${rounds} rounds`),
  tryAll(training, held, seed) {
    const model = boost(training, BOOSTING.rounds.at(-1)!, seed);
    return BOOSTING.rounds.map((rounds) => {
      const shorter = { ...model, trees: model.trees.slice(0, rounds) };
      return { scores: held.map(({ x }) => boostedScore(shorter, x)) };
    });
  },
  fit: (training, setting, seed) => boost(training, BOOSTING.rounds[setting]!, seed),
};

export function forestScore({ trees }: Forest, x: Float64Array): number {
  return treeSum(trees, x) / trees.length;
}

export function boostedScore({ start, trees }: BoostedTrees, x: Float64Array): number {
  return logistic(start + BOOSTING.rate * treeSum(trees, x));
}

export function logistic(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

function growForest(sample: Sample, size: number, shape: Partial<TreeShape>, seed: number): Forest {
  const random = seededRandom(seed);
  const tried = Math.max(1, Math.floor(Math.sqrt(widthOf(sample))));
  const full = { tried, leafWeight: 1, depth: 200, isRandom: false, shrinkage: 0, ...shape };
  const grower = new TreeGrower(sample, full, random);
  const clones = Int32Array.from(sample.flatMap(({ copies }, row) => range(copies).fill(row)));
  const { weights, targets } = grower;
  const trees = range(size).map(() => {
    weights.fill(0);
    for (let draw = 0; draw < clones.length; draw++)
      weights[clones[full.isRandom ? draw : Math.floor(random() * clones.length)]!]!++;
    for (let row = 0; row < sample.length; row++) targets[row] = weights[row]! * sample[row]!.y;
    return grower.grow();
  });
  return { kind: "forest", trees };
}

/** Newton boosting of the logistic loss, on a random share of the cases each round. */
function boost(sample: Sample, rounds: number, seed: number): BoostedTrees {
  const random = seededRandom(seed);
  const tried = Math.ceil(BOOSTING.columnShare * widthOf(sample));
  const grower = new TreeGrower(
    sample,
    { tried, leafWeight: 1, depth: 4, isRandom: false, shrinkage: 5 },
    random,
  );
  const rate = Math.min(
    0.999,
    Math.max(
      0.001,
      mean(sample, ({ y }) => y)!,
    ),
  );
  const start = Math.log(rate / (1 - rate));
  const logOdds = new Float64Array(sample.length).fill(start);
  const trees = range(rounds).map(() => {
    for (let row = 0; row < sample.length; row++) {
      const chance = logistic(logOdds[row]!);
      grower.weights[row] = random() < BOOSTING.rowShare ? chance * (1 - chance) : 0;
      grower.targets[row] = sample[row]!.y - chance;
    }
    const tree = grower.grow();
    for (let row = 0; row < sample.length; row++)
      logOdds[row]! += BOOSTING.rate * treeValue(tree, sample[row]!.x);
    return tree;
  });
  return { kind: "boosted", start, trees };
}

function byStages(trees: readonly Tree[], sizes: readonly number[], held: Sample): Trial[] {
  const sums = new Float64Array(held.length);
  return sizes.map((size, stage) => {
    for (const tree of trees.slice(sizes[stage - 1] ?? 0, size))
      for (let at = 0; at < held.length; at++) sums[at]! += treeValue(tree, held[at]!.x);
    return { scores: Array.from(sums, (sum) => sum / size) };
  });
}

function treeSum(trees: readonly Tree[], x: Float64Array): number {
  let sum = 0;
  for (const tree of trees) sum += treeValue(tree, x);
  return sum;
}

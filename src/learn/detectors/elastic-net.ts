import { cross as everyPair, range, sum } from "d3-array";
import { momentsOf, type WeightedRow } from "./moments";
import { type Learner, nextWidth, type Sample, widthOf } from "./sample";

export interface Linear {
  kind: "linear";
  weights: number[];
  intercept: number;
}

export interface Penalty {
  alpha: number;
  l1Ratio: number;
}

/** One output's least-squares problem, centred and divided by the number of cases. */
interface Task {
  gram: Float64Array;
  cross: Float64Array;
  means: Float64Array;
  targetMean: number;
}

const MOST_SWEEPS = 10_000;
/** Plenty for ranking cases. */
const TUNING_TOLERANCE = 1e-5;

export const PAPER_PENALTIES: Penalty[] = everyPair([0.1, 0.01], [0.9, 0.5, 0.1], (alpha, l1Ratio) => ({
  alpha,
  l1Ratio,
}));

export function elasticNetLearner(penalties: readonly Penalty[]): Learner<Linear> {
  return {
    settings: penalties.map(({ alpha, l1Ratio }) => `alpha ${alpha}, L1 ratio ${l1Ratio}`),
    tryAll(training, held) {
      const tasks = tasksOf(training);
      return penalties.map((penalty) => {
        const [model] = descend(tasks, penalty, TUNING_TOLERANCE);
        return { scores: held.map(({ x }) => linearScore(model!, x)) };
      });
    },
    fit: (training, setting) => fitElasticNet(training, penalties[setting]!, TUNING_TOLERANCE)[0]!,
  };
}

/** scikit-learn's objective. A model for `y`, then one for each next state, which share which features they use. */
export function fitElasticNet(sample: Sample, penalty: Penalty, tolerance: number): Linear[] {
  return descend(tasksOf(sample), penalty, tolerance);
}

export function linearScore({ weights, intercept }: Linear, x: Float64Array): number {
  let score = intercept;
  for (let at = 0; at < weights.length; at++) score += weights[at]! * x[at]!;
  return score;
}

function tasksOf(sample: Sample): Task[] {
  const total = sum(sample, ({ copies }) => copies);
  const own = sample.map(({ x, y, copies }) => ({ x, targets: [y], weight: copies / total }));
  const followed = sample.flatMap(({ x, next, copies }) =>
    next ? { x, targets: next, weight: copies / total } : [],
  );
  return [...centred(own, widthOf(sample), 1), ...centred(followed, widthOf(sample), nextWidth(sample))];
}

function centred(rows: readonly WeightedRow[], width: number, targetCount: number): Task[] {
  const total = sum(rows, ({ weight }) => weight);
  const { gram, cross } = momentsOf(rows, width, targetCount);
  const means = new Float64Array(width);
  for (const { x, weight } of rows)
    for (let at = 0; at < width; at++) means[at]! += (weight * x[at]!) / total;
  const centredGram = gram.map(
    (value, at) => value - total * means[Math.floor(at / width)]! * means[at % width]!,
  );
  return cross.map((products, target) => {
    const targetMean = sum(rows, ({ targets, weight }) => weight * targets[target]!) / total;
    const centredCross = products.map((value, at) => value - total * means[at]! * targetMean);
    return { gram: centredGram, cross: centredCross, means, targetMean };
  });
}

/** Block coordinate descent. Masked rows make the tasks' curvatures differ, so each step takes the largest. */
function descend(tasks: readonly Task[], { alpha, l1Ratio }: Penalty, tolerance: number): Linear[] {
  const width = tasks[0]!.means.length;
  const weights = tasks.map(() => new Float64Array(width));
  const slopes = tasks.map(({ cross }) => cross.slice());
  const curvatures = range(width).map((at) => Math.max(...tasks.map(({ gram }) => gram[at * width + at]!)));
  const free = new Float64Array(tasks.length);
  for (let sweep = 0, largest = Infinity; sweep < MOST_SWEEPS && largest > tolerance; sweep++) {
    largest = 0;
    for (let at = 0; at < width; at++) {
      let squares = 0;
      for (let task = 0; task < tasks.length; task++) {
        free[task] = curvatures[at]! * weights[task]![at]! + slopes[task]![at]!;
        squares += free[task]! * free[task]!;
      }
      const kept = 1 - (alpha * l1Ratio) / Math.sqrt(squares);
      const scale = kept > 0 ? kept / (curvatures[at]! + alpha * (1 - l1Ratio)) : 0;
      for (let task = 0; task < tasks.length; task++) {
        const change = scale * free[task]! - weights[task]![at]!;
        if (change === 0) continue;
        weights[task]![at]! += change;
        const [slope, { gram }] = [slopes[task]!, tasks[task]!];
        for (let other = 0; other < width; other++) slope[other]! -= change * gram[at * width + other]!;
        largest = Math.max(largest, Math.abs(change));
      }
    }
  }
  return tasks.map(({ means, targetMean }, task) => ({
    kind: "linear",
    weights: [...weights[task]!],
    intercept: targetMean - sum(means, (mean, at) => mean * weights[task]![at]!),
  }));
}

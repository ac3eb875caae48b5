import { range } from "d3-array";
import { type Random, shuffled } from "../stats/random";

export interface Hyperplane {
  weights: Float64Array;
  bias: number;
}

const MOST_PASSES = 300;
const TOLERANCE = 0.01;

/**
 * A linear SVM with squared hinge loss, by dual coordinate descent (Hsieh et al. 2008). As in LIBLINEAR, the bias is
 * the weight of a constant feature, and so is penalised too.
 */
export function linearSvm(
  rows: readonly (readonly number[])[],
  isPositive: readonly boolean[],
  cost: number,
  random: Random,
): Hyperplane {
  const weights = new Float64Array(rows[0]!.length);
  const duals = new Float64Array(rows.length);
  const ridge = 1 / (2 * cost);
  const curvatures = rows.map((row) => dot(row, row) + 1 + ridge);
  let bias = 0;
  for (let pass = 0, worst = Infinity; pass < MOST_PASSES && worst > TOLERANCE; pass++) {
    worst = 0;
    for (const index of shuffled(range(rows.length), random)) {
      const row = rows[index]!;
      const sign = isPositive[index] ? 1 : -1;
      const slope = sign * (dot(weights, row) + bias) - 1 + ridge * duals[index]!;
      const change = Math.max(-duals[index]!, -slope / curvatures[index]!);
      if (change === 0) continue;
      worst = Math.max(worst, Math.abs(slope));
      duals[index]! += change;
      bias += change * sign;
      for (let column = 0; column < row.length; column++) weights[column]! += change * sign * row[column]!;
    }
  }
  return { weights, bias };
}

function dot(first: ArrayLike<number>, second: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < first.length; index++) total += first[index]! * second[index]!;
  return total;
}

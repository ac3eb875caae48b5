import * as tf from "@tensorflow/tfjs";

const MARGIN = 0.5;
const ALPHA = 1;

/**
 * The mean over pairs of e^alpha (m - S)+ squared within a class and (S - m)+ squared across classes, where S is
 * the cosine. `classes` are those of the leading rows, and any further rows are left out.
 */
export function contrastiveLoss(rows: tf.Tensor, classes: readonly number[]): tf.Tensor {
  const size = rows.shape[0]!;
  const unit = rows.mul(rows.square().sum(1, true).add(1e-8).rsqrt());
  const excess = tf.matMul(unit, unit, false, true).sub(MARGIN);
  const pairs = Math.max(1, classes.length * (classes.length - 1));
  const weights = (isAlike: boolean, weight: number): tf.Tensor => {
    const values = new Float32Array(size * size);
    for (const [first, one] of classes.entries()) {
      for (const [second, other] of classes.entries()) {
        if (first !== second && (one === other) === isAlike) values[first * size + second] = weight / pairs;
      }
    }
    return tf.tensor(values, [size, size]);
  };
  const pull = excess
    .neg()
    .relu()
    .square()
    .mul(weights(true, Math.exp(ALPHA)));
  return pull.add(excess.relu().square().mul(weights(false, 1))).sum();
}

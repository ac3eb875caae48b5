import * as tf from "@tensorflow/tfjs";
import { beforeAll, expect, test } from "vitest";
import { seededRandom } from "../stats/random";
import { startBackend } from "./backend";
import { attention, layerNorm, linear, maskedMean } from "./ops";

beforeAll(() => startBackend("wasm", "node_modules/@tensorflow/tfjs-backend-wasm/dist/"));

const random = seededRandom(1);
const noise = (...shape) =>
  tf.tensor(
    new Float32Array(tf.util.sizeFromShape(shape)).map(() => 2 * random() - 1),
    shape,
  );
// A whole sequence, one with a gap and padding, and one that is missing.
const mask = { sequences: 3, steps: 4, present: Float32Array.of(1, 1, 1, 1, 1, 0, 1, 0, 0, 0, 0, 0) };

function plainAttention(query, key, value) {
  const sequences = [0, 1, 2].map((sequence) => {
    const present = tf.tensor(mask.present.slice(sequence * 4, sequence * 4 + 4));
    const heads = [0, 3].map((column) => {
      const [k, v] = [key, value].map((rows) => rows.slice([sequence * 4, column], [4, 3]));
      const scores = query
        .slice([sequence * 2, column], [2, 3])
        .matMul(k, false, true)
        .div(Math.sqrt(3));
      const weights = scores.exp().mul(present);
      return weights.div(weights.sum(1, true).add(1e-12)).matMul(v);
    });
    return tf.concat(heads, 1);
  });
  return tf.concat(sequences);
}

function plainNorm(input, gain, bias) {
  const { mean, variance } = tf.moments(input, 1, true);
  return input.sub(mean).div(variance.add(1e-5).sqrt()).mul(gain).add(bias);
}

test.each([
  ["linear", linear, (x, w, b) => x.matMul(w).add(b), [[5, 3], [3, 4], [4]]],
  ["layer norm", layerNorm, plainNorm, [[5, 4], [4], [4]]],
  [
    "attention",
    (q, k, v) => attention(q, k, v, 2, mask),
    plainAttention,
    [
      [6, 6],
      [12, 6],
      [12, 6],
    ],
  ],
])(
  "%s and its gradients equal the textbook formula's, differentiated automatically",
  (_, ours, plain, shapes) => {
    const inputs = shapes.map((shape) => noise(...shape));
    const dy = noise(...plain(...inputs).shape);
    const [got, wanted] = [ours, plain].map((op) => {
      const { value, grads } = tf.valueAndGrads(op)(inputs, dy);
      return [value, ...grads].flatMap((tensor) => [...tensor.dataSync()]);
    });
    expect(got).toEqual(wanted.map((value) => expect.closeTo(value, 4)));
  },
);

test("the mean skips missing steps, and is zero for a missing sequence", () => {
  expect(maskedMean(tf.range(0, 12).reshape([12, 1]), mask).arraySync()).toEqual([[1.5], [5], [0]]);
});

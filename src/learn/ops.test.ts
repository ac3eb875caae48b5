import * as tf from "@tensorflow/tfjs";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { seededRandom } from "../stats/random";
import { startBackend } from "./backend";
import { attention, layerNorm, linear } from "./ops";
import { pack } from "./packing";

beforeAll(() => startBackend("wasm", "node_modules/@tensorflow/tfjs-backend-wasm/dist/"));

const random = seededRandom(1);
const noise = (shape) =>
  tf.tensor(
    new Float32Array(tf.util.sizeFromShape(shape)).map(() => 2 * random() - 1),
    shape,
  );
const side = fc.integer({ min: 1, max: 13 });
const holds = (property: fc.IProperty<unknown>) => fc.assert(property, { seed: 1, numRuns: 25 });

/** `plain` is the textbook formula on stock ops, which TensorFlow.js differentiates. */
function expectSame(ours, plain, shapes) {
  const inputs = shapes.map(noise);
  const dy = noise(plain(...inputs).shape);
  const [got, wanted] = [ours, plain].map((op) => {
    const { value, grads } = tf.valueAndGrads(op)(inputs, dy);
    return [value, ...grads].flatMap((tensor) => [...tensor.dataSync()]);
  });
  expect(got).toEqual(wanted.map((value) => expect.closeTo(value, 3)));
}

test("a linear layer and its gradients are right at every shape, with a ReLU or a residual", () => {
  holds(
    fc.property(side, side, side, (rows, inputs, outputs) => {
      const plain = (x, w, b) => x.matMul(w.squeeze([0])).add(b.squeeze([0]));
      const shapes = [
        [rows, inputs],
        [1, inputs, outputs],
        [1, 1, outputs],
      ];
      expectSame(
        (x, w, b) => linear(x, w, b, { finish: "relu" }),
        (x, w, b) => plain(x, w, b).relu(),
        shapes,
      );
      expectSame(
        (x, w, b, residual) => linear(x, w, b, { finish: { residual } }),
        (x, w, b, residual) => plain(x, w, b).add(residual),
        [...shapes, [rows, outputs]],
      );
    }),
  );
});

test("so is layer norm", () => {
  const plain = (x, gain, bias) => {
    const { mean, variance } = tf.moments(x, 1, true);
    return x.sub(mean).div(variance.add(1e-5).sqrt()).mul(gain.flatten()).add(bias.flatten());
  };
  holds(
    fc.property(side, side, (rows, columns) => {
      expectSame(layerNorm, plain, [
        [rows, columns],
        [1, 1, columns],
        [1, 1, columns],
      ]);
    }),
  );
});

function meetingOf(asking, asked, heads) {
  const [queries, keys] = [asking, asked].map((steps) => pack([{ lengths: [steps], steps }]));
  return { heads, asking: queries, asked: keys };
}

test("so is attention, which ignores the spare row after an odd length", () => {
  holds(
    fc.property(
      side,
      side,
      fc.constantFrom(1, 2, 5),
      fc.constantFrom(2, 6, 8, 16),
      (asking, asked, heads, size) => {
        const meeting = meetingOf(asking, asked, heads);
        const byHead = (rows) => rows.reshape([-1, heads, size]).transpose([1, 0, 2]);
        const plain = (queries, pairs) => {
          const [keys, values] = pairs.slice(0, asked).split(2, 1).map(byHead);
          const weights = byHead(queries.slice(0, asking))
            .matMul(keys, false, true)
            .div(Math.sqrt(size))
            .softmax();
          const found = weights.matMul(values).transpose([1, 0, 2]).reshape([asking, -1]);
          return found.pad([
            [0, asking % 2],
            [0, 0],
          ]);
        };
        expectSame((queries, pairs) => attention(queries, pairs, meeting), plain, [
          [meeting.asking.rows, heads * size],
          [meeting.asked.rows, 2 * heads * size],
        ]);
      },
    ),
  );
});

test("scores far beyond the range of exp pick their key", () => {
  const queries = tf.tensor([1000, 0, -1000, 0], [2, 2]);
  const pairs = tf.tensor([1000, 0, 1, 2, 900, 0, 3, 4], [2, 4]);
  expect([...attention(queries, pairs, meetingOf(2, 2, 1)).dataSync()]).toEqual([1, 2, 3, 4]);
});

test("what the kernels cannot take is refused with its cause", () => {
  const [weight, bias] = [noise([1, 2, 2]), noise([1, 1, 2])];
  expect(() => attention(noise([2, 15]), noise([2, 30]), meetingOf(2, 2, 5))).toThrow("Use a multiple of 10");
  expect(() => linear(noise([2, 2]).toInt(), weight, bias)).toThrow("a matrix of 32-bit floats");
  expect(() => linear(noise([2, 2, 2]), weight, bias)).toThrow("a matrix of 32-bit floats");
  const [tall, wide, wideBias] = [noise([65_000, 1]), noise([1, 1, 16_500]), noise([1, 1, 16_500])];
  expect(() => linear(tall, wide, wideBias)).toThrow("does not fit in memory");
});

import { range, sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../../stats/random";
import { createWorkspace, kernelsOn } from "./simd";

const GUARD = 4;

/** Each array is followed by NaNs, which a kernel must neither overwrite nor let into its result. */
function guarded() {
  const { kernels, floats } = createWorkspace(50_000);
  const random = seededRandom(1);
  const array = (count, spread = 1) => {
    const values = floats(count + GUARD).fill(NaN);
    for (const index of range(count)) values[index] = spread * (2 * random() - 1);
    return values;
  };
  return { kernels, array };
}

function expectValues(array, wanted, digits = 4) {
  const close = wanted.map((value) => expect.closeTo(value, digits));
  expect([...array]).toEqual([...close, ...Array(GUARD).fill(NaN)]);
}

const matrix = (rows, columns, cell) =>
  range(rows).flatMap((row) => range(columns).map((column) => cell(row, column)));
const side = fc.integer({ min: 1, max: 19 });
const holds = (property: fc.IProperty<unknown>) => fc.assert(property, { seed: 1, numRuns: 60 });

test("products, transposes and sums are right at every shape", () => {
  holds(
    fc.property(fc.integer({ min: 0, max: 60 }), side, side, (rows, inner, columns) => {
      const { kernels, array } = guarded();
      const [a, b, bias, y] = [rows * inner, inner * columns, columns, rows * columns].map((count) =>
        array(count),
      );
      kernels.multiply(y.byteOffset, a.byteOffset, b.byteOffset, bias.byteOffset, rows, inner, columns);
      const dot = (row, column) => sum(range(inner), (k) => a[row * inner + k] * b[k * columns + column]);
      expectValues(
        y,
        matrix(rows, columns, (row, column) => dot(row, column) + bias[column]),
      );

      kernels.multiplyTransposed(b.byteOffset, a.byteOffset, y.byteOffset, rows, inner, columns);
      const across = (k, column) => sum(range(rows), (row) => a[row * inner + k] * y[row * columns + column]);
      expectValues(b, matrix(inner, columns, across));

      kernels.columnSums(bias.byteOffset, y.byteOffset, rows, columns);
      expectValues(
        bias,
        range(columns).map((column) => sum(range(rows), (row) => y[row * columns + column])),
      );

      const turned = array(rows * inner);
      kernels.transpose(turned.byteOffset, a.byteOffset, rows, inner);
      expectValues(
        turned,
        matrix(inner, rows, (k, row) => a[row * inner + k]),
      );
    }),
  );
});

test("tanh and its gradient are right from tiny to huge values", () => {
  holds(
    fc.property(side, fc.constantFrom(1e-4, 1, 5, 1e6), (count, spread) => {
      const { kernels, array } = guarded();
      const [a, y, dy] = [array(count, spread), array(count), array(count)];
      kernels.tanh(y.byteOffset, a.byteOffset, count);
      expectValues(
        y,
        range(count).map((index) => Math.tanh(a[index])),
        6,
      );
      kernels.tanhGradient(a.byteOffset, dy.byteOffset, y.byteOffset, count);
      expectValues(
        a,
        range(count).map((index) => dy[index] * (1 - y[index] ** 2)),
        6,
      );
    }),
  );
});

test("dropout drops its share, keeps the mean, and is independent between neighbours and between seeds", () => {
  const count = 20_000;
  const { kernels, floats } = createWorkspace(4 * count);
  const ones = floats(count).fill(1);
  const [first, again, other] = [1, 1, 2].map((seed) => {
    const out = floats(count);
    kernels.thin(out.byteOffset, ones.byteOffset, 0, 0, count, 0.25, seed);
    return out;
  });
  const share = (isCounted) => range(count).filter(isCounted).length / count;
  expect(again).toEqual(first);
  expect(share((index) => first[index] === 0)).toBeCloseTo(0.25, 2);
  expect(sum(first) / count).toBeCloseTo(1, 1);
  expect(share((index) => first[index] === 0 && first[index + 1] === 0)).toBeCloseTo(1 / 16, 2);
  expect(share((index) => first[index] === 0 && other[index] === 0)).toBeCloseTo(1 / 16, 2);
});

test("the kernels put nothing into a memory that they are lent", () => {
  const memory = new WebAssembly.Memory({ initial: 1 });
  const bytes = new Uint8Array(memory.buffer).fill(7);
  kernelsOn(memory);
  expect(new Set(bytes)).toEqual(new Set([7]));
});

test("a full workspace says so", () => {
  expect(() => createWorkspace(10).floats(100_000)).toThrow("A workspace for 10 numbers is full.");
});

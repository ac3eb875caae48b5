import { mean, sum } from "d3-array";
import { beforeAll, expect, test } from "vitest";
import { distancesFromPytorch, stepWithDropout, train } from "../../e2e/support/engine-checks";
import { startBackend } from "./backend";

beforeAll(() => startBackend("wasm", "node_modules/@tensorflow/tfjs-backend-wasm/dist/"));

test("from the same weights, the loss and every gradient are within 1e-4 of PyTorch's", () => {
  const distances = distancesFromPytorch();
  expect(distances).toHaveLength(3);
  for (const { name, loss, gradient, largestGradient } of distances) {
    expect(loss, name).toBeLessThan(1e-4);
    expect(gradient, name).toBeLessThan(1e-4);
    expect(largestGradient, name).toBeGreaterThan(0.1);
  }
});

test("dropout follows its seed, and the gradients are those of the loss with the same elements dropped", () => {
  const { loss, gradients } = stepWithDropout(1);
  expect(stepWithDropout(1)).toEqual({ loss, gradients });
  expect(stepWithDropout(2).loss).not.toBeCloseTo(loss, 3);
  const nudge = 1e-5;
  const slope = (stepWithDropout(1, nudge).loss - stepWithDropout(1, -nudge).loss) / (2 * nudge);
  expect(slope / sum(gradients, (gradient) => gradient ** 2)).toBeCloseTo(1, 2);
});

test("200 steps learn, and leave no tensor or buffer behind", () => {
  const steps = train(200);
  expect(mean(steps.slice(-10), ({ loss }) => loss)).toBeLessThan(steps[0].loss / 3);
  expect(steps.at(-1)).toMatchObject({ memory: { numTensors: 0, numBytes: 0 }, buffers: 0 });
});

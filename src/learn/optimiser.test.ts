import { describe, expect, test } from "vitest";
import pytorch from "./fixtures/pytorch.json";
import { createOptimiser } from "./optimiser";

const { start, gradients, rate, ends } = pytorch.updates;

const twoWeights = () =>
  new Map([
    ["first", { shape: [2], values: Float32Array.from(start.slice(0, 2)) }],
    ["second", { shape: [5], values: Float32Array.from(start.slice(2)) }],
  ]);

function run(weights, method, steps, state?) {
  const optimiser = createOptimiser(weights, { method, longestGradient: 1 }, state);
  for (const gradient of steps) optimiser.update(Float32Array.from(gradient), rate);
  return { values: [...weights.values()].flatMap(({ values }) => [...values]), state: optimiser.state() };
}

describe.each(["adam", "sgd"])("%s", (method) => {
  test("ends where PyTorch's does", () => {
    const { values } = run(twoWeights(), method, gradients);
    expect(values).toEqual(ends[method].map((value) => expect.closeTo(value, 5)));
  });

  test("goes on from a saved state exactly as if it had not stopped", () => {
    const weights = twoWeights();
    const { state } = run(weights, method, gradients.slice(0, 2));
    const checkpoint = structuredClone({ weights, state });
    const resumed = run(checkpoint.weights, method, gradients.slice(2), checkpoint.state);
    expect(resumed).toEqual(run(twoWeights(), method, gradients));
  });

  test("refuses another model's state", () => {
    const state = { steps: 1, means: new Float32Array(3), squares: new Float32Array(3) };
    expect(() => run(twoWeights(), method, [], state)).toThrow("does not fit the model");
  });
});

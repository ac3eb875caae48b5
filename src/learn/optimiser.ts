import { sum } from "d3-array";
import { createWorkspace } from "./kernels/simd";
import type { Weights } from "./layers";

export interface OptimiserOptions {
  /** Adam (Kingma and Ba 2015), or plain stochastic gradient descent with no momentum. */
  method: "adam" | "sgd";
  /** A longer gradient, over all the weights together, is scaled down to this length. Infinity turns that off. */
  longestGradient: number;
}

/** With the weights, all that an optimiser needs to go on as if it had never stopped. */
export interface OptimiserState {
  steps: number;
  /** Adam's running means of the gradients and of their squares. Empty for SGD. */
  means: Float32Array;
  squares: Float32Array;
}

export interface Optimiser {
  /** Changes the weights in place. Their gradients are laid end to end, as `lossAndGradients` gives them. */
  update: (gradients: Float32Array, learningRate: number) => void;
  /** A copy. */
  state: () => OptimiserState;
}

/** On the SIMD kernels whatever the backend, so that a lost WebGL context takes no weight or state with it. */
export function createOptimiser(
  weights: Weights,
  { method, longestGradient }: OptimiserOptions,
  saved?: OptimiserState,
): Optimiser {
  const count = sum(weights.values(), ({ values }) => values.length);
  const remembered = method === "adam" ? count : 0;
  if (saved && (saved.means.length !== remembered || saved.squares.length !== remembered)) {
    throw new Error("The checkpoint is damaged: its optimiser's state does not fit the model.");
  }
  const { kernels, floats } = createWorkspace(2 * count + 2 * remembered);
  const joined = floats(count);
  const slopes = floats(count);
  const means = floats(remembered);
  const squares = floats(remembered);
  means.set(saved?.means ?? []);
  squares.set(saved?.squares ?? []);
  let steps = saved?.steps ?? 0;

  let start = 0;
  const places = [...weights.values()].map(({ values }) => {
    start += values.length;
    return { values, place: joined.subarray(start - values.length, start) };
  });
  return {
    update(gradients, learningRate) {
      steps++;
      slopes.set(gradients);
      for (const { values, place } of places) place.set(values);
      const scale = Math.min(1, longestGradient / Math.sqrt(kernels.sumOfSquares(slopes.byteOffset, count)));
      const arrays = [joined.byteOffset, slopes.byteOffset] as const;
      if (method === "sgd") kernels.addScaled(...arrays, count, -learningRate * scale);
      else kernels.adam(...arrays, means.byteOffset, squares.byteOffset, count, steps, learningRate, scale);
      for (const { values, place } of places) values.set(place);
    },
    state: () => ({ steps, means: means.slice(), squares: squares.slice() }),
  };
}

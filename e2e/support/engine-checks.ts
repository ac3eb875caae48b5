import { base64 } from "@scure/base";
// What the engine must do on every backend. The unit tests run these on wasm, and a browser test runs them on WebGL.
import * as tf from "@tensorflow/tfjs";
import { max, range } from "d3-array";
import pytorch from "../../src/learn/fixtures/pytorch.json";
import type { Padded } from "../../src/learn/inputs";
import { initialWeights, lossAndGradients, type Weights } from "../../src/learn/layers";
import { mult } from "../../src/learn/mult";
import { createOptimiser } from "../../src/learn/optimiser";
import { type Random, seededRandom } from "../../src/stats/random";

export { runningBackend, startBackend } from "../../src/learn/backend";

type Fixture = (typeof pytorch.networks)[number];

/** For each network, how far the loss and the worst gradient are from PyTorch's. */
export function distancesFromPytorch(): {
  name: string;
  loss: number;
  gradient: number;
  largestGradient: number;
}[] {
  return pytorch.networks.map((fixture) => {
    const { loss, gradients } = learner(fixture, 0).step(null);
    const wanted = floats(fixture.gradients);
    return {
      name: fixture.name,
      loss: Math.abs(loss - fixture.loss),
      // Not d3's max, which passes over NaN.
      gradient: wanted.reduce(
        (worst, value, index) => Math.max(worst, Math.abs(value - gradients[index]!)),
        0,
      ),
      largestGradient: max(wanted, Math.abs)!,
    };
  });
}

/** A step with dropout. `nudge` moves every weight by that many times its gradient first. */
export function stepWithDropout(seed: number, nudge = 0): { loss: number; gradients: number[] } {
  const { weights, step } = learner(pytorch.networks[0]!, 0.2);
  const optimiser = createOptimiser(weights, { method: "sgd", longestGradient: Infinity });
  optimiser.update(step(seededRandom(seed)).gradients, -nudge);
  const { loss, gradients } = step(seededRandom(seed));
  return { loss, gradients: [...gradients] };
}

/** Trains a small MulT on batches whose lengths keep changing. Gives the loss and the memory in use after each step. */
export function train(steps: number): { loss: number; memory: tf.MemoryInfo; buffers: number }[] {
  const fixture = pytorch.networks[2]!;
  const random = seededRandom(1);
  const { weights, batch, step } = learner(fixture, 0.1, random);
  const optimiser = createOptimiser(weights, { method: "adam", longestGradient: 1 });
  return range(steps).map(() => {
    for (const { present } of batch.flat()) present.set(present.map(() => Number(random() < 0.8)));
    const { loss, gradients } = step(random);
    optimiser.update(gradients, 0.01);
    return { loss, memory: tf.memory(), buffers: tf.backend().numDataIds() };
  });
}

export function loseContext(): void {
  (tf.backend() as tf.MathBackendWebGL).gpgpu.gl.getExtension("WEBGL_lose_context")!.loseContext();
}

/** With the fixture's weights or, given `random`, with new ones. */
function learner(
  fixture: Fixture,
  dropout: number,
  random?: Random,
): {
  weights: Weights;
  batch: Padded[][];
  step: (noise: Random | null) => ReturnType<typeof lossAndGradients>;
} {
  const modalities = fixture.modalities.map(({ width, ...modality }) => ({
    ...modality,
    measures: range(width).map(String),
    means: [],
    sds: [],
  }));
  const { logits } = mult(modalities, { ...fixture.size, dropout }, fixture.targets[0]!.length);
  const batch = fixture.batch.map((trial) =>
    trial.map(({ values, present }) => ({ values: floats(values), present: Uint8Array.from(present) })),
  );
  const weights = random ? initialWeights((layers) => logits(layers, batch), random) : weightsOf(fixture);
  const step = (noise: Random | null): ReturnType<typeof lossAndGradients> =>
    lossAndGradients(weights, noise, (layers) => {
      const answers = logits(layers, batch);
      return answers.softplus().sub(answers.mul(fixture.targets)).mean();
    });
  return { weights, batch, step };
}

function weightsOf(fixture: Fixture): Weights {
  const all = floats(fixture.weights);
  let end = 0;
  return new Map(
    Object.entries<number[] | undefined>(fixture.shapes).map(([name, shape = []]) => [
      name,
      { shape, values: all.slice(end, (end += tf.util.sizeFromShape(shape))) },
    ]),
  );
}

function floats(text: string): Float32Array {
  return new Float32Array(base64.decode(text).slice().buffer);
}

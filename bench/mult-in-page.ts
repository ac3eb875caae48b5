import * as tf from "@tensorflow/tfjs";
import { getThreadsCount, setThreadsCount, setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import { median, range } from "d3-array";
import { randomNormal } from "d3-random";
import { type Backend, startBackend } from "../src/learn/backend";
import type { Modality, Padded } from "../src/learn/inputs";
import {
  bindWeights,
  gradientSpace,
  initialWeights,
  type Layers,
  lossAndGradients,
  read,
  type Weight,
} from "../src/learn/layers";
import { mult, type MultSize } from "../src/learn/mult";
import { createOptimiser } from "../src/learn/optimiser";
import { seededRandom } from "../src/stats/random";
import { stockMult } from "./mult-stock";

export { PAPER_SIZE } from "../src/learn/recipes";

export interface Workload {
  modalities: { name: string; width: number; steps: number; stepMs: number }[];
  size: MultSize;
  trials: number;
  outputs: number;
  rate: number;
  seed: number;
}

export interface Run {
  workload: Workload;
  backend: Backend;
  wasmFolder: string;
  untimedSteps: number;
  timedSteps: number;
}

export interface Timing {
  /** The median. */
  stepMs: number;
  /** WebGL draw calls in the last step. */
  draws: number;
  /** Before any update and without dropout, to show that both sides are one model. */
  startingLoss: number;
}

/** A step as training takes it. */
export async function timeEngine(run: Run): Promise<Timing & { weights: [string, Weight][] }> {
  await startBackend(run.backend, run.wasmFolder);
  const { modalities, batch, lossOf } = inputsFor(run.workload);
  const { logits } = mult(modalities, run.workload.size, run.workload.outputs);
  const random = seededRandom(run.workload.seed);
  const weights = initialWeights((layers) => logits(layers, batch), random);
  const optimiser = createOptimiser(weights, { method: "sgd", longestGradient: Infinity });
  const loss = (layers: Layers): tf.Tensor => lossOf(logits(layers, batch));
  const startingLoss = read(() => loss(bindWeights(weights, null).layers))[0]!;
  const starting = [...structuredClone(weights)];
  const space = gradientSpace(weights);
  const timing = time(run, () => {
    optimiser.update(lossAndGradients(weights, random, loss, space).gradients, run.workload.rate);
  });
  return { ...timing, startingLoss, weights: starting };
}

/** With nothing of ours started. Threads need a page that is cross-origin isolated. */
export async function timeStock(run: Run, weights: [string, Weight][], threads: number): Promise<Timing> {
  setWasmPaths(run.wasmFolder);
  tf.env().set("WASM_HAS_MULTITHREAD_SUPPORT", threads > 1);
  setThreadsCount(threads);
  // It takes half the cores for hyperthreads, and will not use them.
  Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 * threads });
  tf.env().set("SOFTWARE_WEBGL_ENABLED", true);
  if (!(await tf.setBackend(run.backend))) throw new Error(`The ${run.backend} backend did not start.`);
  const { modalities, batch, lossOf } = inputsFor(run.workload);
  const logits = stockMult(modalities, run.workload.size, new Map(weights));
  const optimiser = tf.train.sgd(run.workload.rate);
  const startingLoss = read(() => lossOf(logits(batch, false)))[0]!;
  const timing = time(run, () => {
    read(() => optimiser.minimize(() => lossOf(logits(batch, true)), true)!);
  });
  if (run.backend === "wasm" && getThreadsCount() !== threads) {
    throw new Error(`TensorFlow.js ran on ${getThreadsCount()} threads, not ${threads}.`);
  }
  return { ...timing, startingLoss };
}

function time({ untimedSteps, timedSteps }: Run, step: () => void): Omit<Timing, "startingLoss"> {
  let draws = 0;
  const gl = (tf.backend() as Partial<tf.MathBackendWebGL>).gpgpu?.gl;
  if (gl) {
    const drawElements = gl.drawElements.bind(gl);
    gl.drawElements = (...args) => {
      draws++;
      drawElements(...args);
    };
  }
  const times = range(untimedSteps + timedSteps).map(() => {
    draws = 0;
    const start = performance.now();
    step();
    // Waits for the draws that no read depended on, such as the stock update's.
    gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.FLOAT, new Float32Array(4));
    return performance.now() - start;
  });
  return { stepMs: median(times.slice(untimedSteps))!, draws };
}

/** Every step of every modality is present, so the engine has nothing to skip. */
function inputsFor(workload: Workload): {
  modalities: Modality[];
  batch: Padded[][];
  lossOf: (logits: tf.Tensor) => tf.Scalar;
} {
  const random = seededRandom(workload.seed);
  const normal = randomNormal.source(random)();
  const batch = range(workload.trials).map(() =>
    workload.modalities.map(({ steps, width }) => ({
      values: new Float32Array(steps * width).map(() => normal()),
      present: new Uint8Array(steps).fill(1),
    })),
  );
  const targets = batch.map(() => range(workload.outputs).map(() => Math.round(random())));
  return {
    modalities: workload.modalities.map(({ width, ...each }) => ({
      ...each,
      measures: range(width).map(String),
      means: [],
      sds: [],
    })),
    batch,
    lossOf: (logits) => logits.softplus().sub(logits.mul(targets)).mean(),
  };
}

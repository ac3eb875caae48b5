import * as tf from "@tensorflow/tfjs";
import { sum } from "d3-array";
import type { Random } from "../stats/random";
import { runningBackend, runningPath } from "./backend";
import { columnsOf, type Dropout, type Groups } from "./kernels/path";
import { dropout, layerNorm, linear, type LinearOptions } from "./ops";

export interface Weight {
  shape: number[];
  values: Float32Array;
}

/** By name. They live outside TensorFlow.js, so no tensor outlasts a step and a copy is a checkpoint. */
export type Weights = Map<string, Weight>;

/** What a network is built from. Inputs are matrices. A layer's name finds its weights, which each group has its own of. */
export interface Layers {
  linear: (name: string, input: tf.Tensor, width: number, options?: LayerOptions) => tf.Tensor;
  norm: (name: string, input: tf.Tensor, groups?: Groups) => tf.Tensor;
  /** Does nothing outside training. */
  dropout: (input: tf.Tensor, rate: number) => tf.Tensor;
}

export type LayerOptions = Omit<LinearOptions, "dropout"> & { dropoutRate?: number };

type Start = (random: Random) => number;
type Lookup = (name: string, shape: number[], start: Start) => tf.Tensor;

/** Runs the network once to learn which weights it has, and gives each its starting values. */
export function initialWeights(network: (layers: Layers) => tf.Tensor, random: Random): Weights {
  const weights: Weights = new Map();
  const create: Lookup = (name, shape, start) => {
    const values = new Float32Array(tf.util.sizeFromShape(shape)).map(() => start(random));
    weights.set(name, { shape, values });
    return tf.tensor(values, shape);
  };
  tf.tidy(() => void network(layersOver(create, null)));
  return weights;
}

/** Inside `tf.tidy`. `tensors` are in the order of `weights`. Dropout is on where there is `noise` to drive it. */
export function bindWeights(
  weights: Weights,
  noise: Random | null,
): { layers: Layers; tensors: tf.Tensor[] } {
  const tensors = new Map([...weights].map(([name, { values, shape }]) => [name, tf.tensor(values, shape)]));
  const find: Lookup = (name, shape) => {
    const tensor = tensors.get(name);
    if (tensor && tf.util.arraysEqual(tensor.shape, shape)) return tensor;
    throw new Error(`The model is damaged: its weights for ${name} do not fit it.`);
  };
  return { layers: layersOver(find, noise), tensors: [...tensors.values()] };
}

/** Room for what `lossAndGradients` computes. Making it anew for each step took a tenth of the step. */
export function gradientSpace(weights: Weights): Float32Array {
  return new Float32Array(sum(weights.values(), ({ values }) => values.length) + 1);
}

/** The gradients lie end to end in the order of `weights`, and are zero for a weight that the loss does not use. */
export function lossAndGradients(
  weights: Weights,
  noise: Random | null,
  lossOf: (layers: Layers) => tf.Tensor,
  space = gradientSpace(weights),
): { loss: number; gradients: Float32Array } {
  tf.tidy(() => {
    const { layers, tensors } = bindWeights(weights, noise);
    const { value, grads } = tf.engine().gradients(() => lossOf(layers), tensors);
    const gradients = tensors.map(({ size }, index) => grads[index] ?? tf.zeros([size]));
    runningPath().readInto(space, [...gradients, value]);
  });
  // Throws if WebGL was lost meanwhile.
  runningBackend();
  return { loss: space.at(-1)!, gradients: space.subarray(0, -1) };
}

/** Frees every tensor that computing the result made. Throws if WebGL was lost meanwhile, and the result with it. */
export function read(compute: () => tf.Tensor): Float32Array {
  const result = tf.tidy(compute);
  try {
    return result.dataSync<"float32">();
  } finally {
    result.dispose();
    runningBackend();
  }
}

function layersOver(weight: Lookup, noise: Random | null): Layers {
  const row = (name: string, width: number, groups: Groups | undefined, value: number): tf.Tensor =>
    weight(name, [countOf(groups), 1, width], () => value);
  const drawDropout = (rate = 0): Dropout | undefined =>
    noise && rate > 0 ? { rate, seed: Math.floor(noise() * 2 ** 32) } : undefined;
  return {
    linear(name, input, width, { groups, finish, dropoutRate } = {}) {
      const shape = [countOf(groups), columnsOf(input), width];
      // Glorot and Bengio (2010).
      const limit = Math.sqrt(6 / (columnsOf(input) + width));
      const matrix = weight(`${name}/weight`, shape, (random) => limit * (2 * random() - 1));
      const bias = row(`${name}/bias`, width, groups, 0);
      return linear(input, matrix, bias, { groups, finish, dropout: drawDropout(dropoutRate) });
    },
    norm(name, input, groups) {
      const gain = row(`${name}/gain`, columnsOf(input), groups, 1);
      return layerNorm(input, gain, row(`${name}/bias`, columnsOf(input), groups, 0), groups);
    },
    dropout(input, rate) {
      const drawn = drawDropout(rate);
      return drawn ? dropout(input, drawn) : input;
    },
  };
}

function countOf(groups: Groups | undefined): number {
  return groups ? groups.length - 1 : 1;
}

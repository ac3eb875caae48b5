import * as tf from "@tensorflow/tfjs";
import type { Random } from "../stats/random";
import { dropout, layerNorm, linear } from "./ops";

export interface Weight {
  shape: number[];
  values: Float32Array;
}

/** By name. They live outside TensorFlow.js, so no tensor outlasts a step and a copy is a checkpoint. */
export type Weights = Map<string, Weight>;

/** What a network is built from. A layer's name finds its weights. */
export interface Layers {
  linear: (name: string, input: tf.Tensor, width: number) => tf.Tensor;
  norm: (name: string, input: tf.Tensor) => tf.Tensor;
  /** Does nothing outside training. */
  dropout: (input: tf.Tensor, rate: number) => tf.Tensor;
}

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

function layersOver(weight: Lookup, noise: Random | null): Layers {
  const zeros = (name: string, width: number): tf.Tensor => weight(`${name}/bias`, [width], () => 0);
  return {
    linear(name, input, width) {
      const inputs = input.shape[1]!;
      // Glorot and Bengio (2010).
      const limit = Math.sqrt(6 / (inputs + width));
      const matrix = weight(`${name}/weight`, [inputs, width], (random) => limit * (2 * random() - 1));
      return linear(input, matrix, zeros(name, width));
    },
    norm(name, input) {
      const width = input.shape[1]!;
      const gain = weight(`${name}/gain`, [width], () => 1);
      return layerNorm(input, gain, zeros(name, width));
    },
    dropout: (input, rate) => (noise ? dropout(input, rate, noise) : input),
  };
}

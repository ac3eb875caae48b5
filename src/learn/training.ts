import * as tf from "@tensorflow/tfjs";
import { range, sum } from "d3-array";
import { type Random, shuffled } from "../stats/random";
import { bindWeights, initialWeights, type Layers, lossAndGradients, read, type Weights } from "./layers";
import { createOptimiser } from "./optimiser";

export interface Network<Input> {
  /** `each`: any number of outputs can be true. `one`: exactly one is. */
  answers: "each" | "one";
  /** A row of logits for each input. */
  logits: (layers: Layers, batch: readonly Input[]) => tf.Tensor;
}

export interface Case<Input> {
  input: Input;
  /** 1 or 0 for each output. Null is left out of the loss. */
  targets: readonly (number | null)[];
}

export interface Recipe {
  epochs: number;
  batchSize: number;
  learningRate: number;
}

export interface EpochLoss {
  training: number;
  validation: number | null;
}

export interface Fit {
  weights: Weights;
  /** Counted from 1: the epoch with the lowest validation loss or, with no validation set, the last. */
  keptEpoch: number;
  losses: EpochLoss[];
}

export function fit<Input>(
  network: Network<Input>,
  cases: { training: readonly Case<Input>[]; validation: readonly Case<Input>[] },
  recipe: Recipe,
  random: Random,
  onEpoch: (loss: EpochLoss) => void,
): Fit {
  const training = cases.training.filter((each) => countTargets(network, each) > 0);
  const validation = cases.validation.filter((each) => countTargets(network, each) > 0);
  const batchSize = Math.min(recipe.batchSize, training.length);
  const first = training.slice(0, batchSize).map(({ input }) => input);
  const weights = initialWeights((layers) => network.logits(layers, first), random);
  const optimiser = createOptimiser(weights, { method: "adam", longestGradient: 1 });

  const meanLoss = (all: readonly Case<Input>[], lossOf: (batch: Batch<Case<Input>>) => number): number =>
    sum(batches(all, batchSize), (batch) => {
      const loss = lossOf(batch);
      if (!Number.isFinite(loss))
        throw new Error("Training broke down: the loss is no longer a number. Try another seed.");
      return loss * batch.count;
    }) / all.length;
  const learn = (batch: Batch<Case<Input>>): number => {
    const { loss, gradients } = lossAndGradients(weights, random, (layers) =>
      batchLoss(network, layers, batch),
    );
    optimiser.update(gradients, recipe.learningRate);
    return loss;
  };
  const check = (batch: Batch<Case<Input>>): number =>
    read(() => batchLoss(network, bindWeights(weights, null).layers, batch))[0]!;

  const losses: EpochLoss[] = [];
  let best = { weights, keptEpoch: recipe.epochs, loss: Infinity };
  for (let epoch = 1; epoch <= recipe.epochs; epoch++) {
    const loss = {
      training: meanLoss(shuffled(training, random), learn),
      validation: validation.length > 0 ? meanLoss(validation, check) : null,
    };
    if (loss.validation !== null && loss.validation < best.loss) {
      best = { weights: structuredClone(weights), keptEpoch: epoch, loss: loss.validation };
    }
    losses.push(loss);
    onEpoch(loss);
  }
  return { weights: best.weights, keptEpoch: best.keptEpoch, losses };
}

/** A row of probabilities for each input. */
export function probabilities<Input>(
  network: Network<Input>,
  weights: Weights,
  inputs: readonly Input[],
  batchSize: number,
): number[][] {
  return batches(inputs, batchSize).flatMap(({ items, count }) => {
    const values = read(() => {
      const logits = network.logits(bindWeights(weights, null).layers, items);
      return network.answers === "each" ? logits.sigmoid() : logits.softmax();
    });
    const width = values.length / items.length;
    return range(count).map((row) => [...values.subarray(row * width, (row + 1) * width)]);
  });
}

/** Only the first `count` items are real. The rest fill it up, because WebGL compiles shaders for each new shape. */
interface Batch<Item> {
  items: Item[];
  count: number;
}

function batches<Item>(all: readonly Item[], size: number): Batch<Item>[] {
  return range(0, all.length, size).map((start) => ({
    items: range(size).map((offset) => all[start + offset] ?? all[start]!),
    count: Math.min(size, all.length - start),
  }));
}

/** Cross-entropy, as the mean over the targets that are known. */
function batchLoss<Input>(
  network: Network<Input>,
  layers: Layers,
  { items, count }: Batch<Case<Input>>,
): tf.Tensor {
  const inputs = items.map(({ input }) => input);
  const logits = network.logits(layers, inputs);
  const known = sum(items.slice(0, count), (each) => countTargets(network, each));
  const targets = tf.tensor(items.map((each) => each.targets.map((target) => target ?? 0)));
  const shares = items.map((each, row) =>
    each.targets.map((target) => (row < count && target !== null ? 1 / known : 0)),
  );
  const losses =
    network.answers === "each"
      ? logits.softplus().sub(logits.mul(targets))
      : logits.logSoftmax().mul(targets).neg();
  return losses.mul(tf.tensor(shares)).sum();
}

function countTargets<Input>({ answers }: Network<Input>, { targets }: Case<Input>): number {
  const known = targets.filter((target) => target !== null).length;
  return answers === "each" ? known : Math.min(1, known);
}

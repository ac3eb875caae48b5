import * as tf from "@tensorflow/tfjs";
import { bisectRight, cumsum, range, sum } from "d3-array";
import { type Random, seededRandom, shuffled } from "../stats/random";
import {
  bindWeights,
  gradientSpace,
  initialWeights,
  type Layers,
  lossAndGradients,
  read,
  type Weights,
} from "./layers";
import { createOptimiser, type OptimiserState } from "./optimiser";
import { type EpochLoss, isFinished, keptEpoch, learningRate, type Recipe } from "./recipes";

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
  /** How much it counts in the loss. By default 1. */
  weight?: number;
}

/** Only the first `count` items are real. The rest fill it up, because WebGL compiles shaders for each new shape. */
export interface Batch<Item> {
  items: Item[];
  count: number;
}

/** One network to fit. */
export interface Course<Input> {
  /** Tells it from the other fits of its model. */
  name: string;
  network: Network<Input>;
  training: readonly Case<Input>[];
  validation: readonly Case<Input>[];
  recipe: Recipe;
  seed: number;
  /** This many epochs go by before validation begins. None of them is kept, unless it is the last. */
  uncheckedEpochs?: number;
  /** In place of seeded starting weights. */
  start?: Weights;
  /** In place of cross-entropy. */
  objective?: (layers: Layers, batch: Batch<Case<Input>>) => tf.Tensor;
  /** An epoch then draws its cases with replacement, each in proportion to this. */
  chance?: (each: Case<Input>) => number;
}

/** All that a fit needs to go on as if it had never stopped. */
export interface Checkpoint {
  weights: Weights;
  /** Those of the best epoch so far. */
  kept: Weights;
  optimiser: OptimiserState;
  losses: EpochLoss[];
}

/** Where fits leave their progress. */
export interface Journal {
  read: (name: string) => Promise<Checkpoint | null>;
  /** After every epoch. `share` is of this fit, and is 1 once it has ended. */
  write: (name: string, checkpoint: Checkpoint, share: number) => Promise<void>;
}

const PREDICTION_BATCH = 24;

/** Goes on from the journal's checkpoint, if it has one. Returns the weights of the epoch that is kept. */
export async function fit<Input>(course: Course<Input>, journal: Journal): Promise<Weights> {
  const {
    name,
    network,
    recipe,
    objective = (layers, batch) => crossEntropy(network, layers, batch),
  } = course;
  const isKnown = (each: Case<Input>): boolean => weightOf(network, each) > 0;
  const training = course.training.filter(isKnown);
  const validation = course.validation.filter(isKnown);
  if (training.length === 0) throw new Error("Too few trials are coded for the model to learn from.");
  const batchSize = Math.min(recipe.batchSize, training.length);

  const saved = await journal.read(name);
  if (saved && isFinished(recipe, saved.losses)) {
    await journal.write(name, saved, 1);
    return saved.kept;
  }
  const first = training.slice(0, batchSize).map(({ input }) => input);
  const weights =
    structuredClone(saved?.weights ?? course.start) ??
    initialWeights((layers) => network.logits(layers, first), seededRandom(course.seed));
  const optimiser = createOptimiser(weights, recipe.optimiser, saved?.optimiser);
  const space = gradientSpace(weights);
  let losses = saved?.losses ?? [];
  let kept = saved?.kept ?? weights;

  const meanLoss = (all: readonly Case<Input>[], lossOf: (batch: Batch<Case<Input>>) => number): number =>
    sum(batches(all, batchSize), (batch) => finite(lossOf(batch)) * batch.count) / all.length;
  const check = (batch: Batch<Case<Input>>): number =>
    read(() => objective(bindWeights(weights, null).layers, batch))[0]!;

  while (!isFinished(recipe, losses)) {
    // Each epoch has a seed of its own, so a resumed fit draws what an unbroken one would.
    const random = seededRandom(Math.imul(course.seed, 1009) + losses.length + 1);
    const rate = learningRate(recipe, losses);
    const order = course.chance ? drawn(training, course.chance, random) : shuffled(training, random);
    const trainingLoss = meanLoss(order, (batch) => {
      const { loss, gradients } = lossAndGradients(
        weights,
        random,
        (layers) => objective(layers, batch),
        space,
      );
      optimiser.update(gradients, rate);
      if (recipe.decay > 0) shrink(weights, 1 - rate * recipe.decay);
      return loss;
    });
    const isChecked = validation.length > 0 && losses.length >= (course.uncheckedEpochs ?? 0);
    const validationLoss = isChecked ? meanLoss(validation, check) : null;
    losses = [...losses, { training: trainingLoss, validation: validationLoss }];
    const now = structuredClone(weights);
    if (keptEpoch(losses) === losses.length) kept = now;
    const share = isFinished(recipe, losses) ? 1 : losses.length / recipe.epochs;
    await journal.write(name, { weights: now, kept, optimiser: optimiser.state(), losses }, share);
  }
  return kept;
}

/** A row of probabilities for each input. */
export function probabilities<Input>(
  network: Network<Input>,
  weights: Weights,
  inputs: readonly Input[],
): number[][] {
  if (inputs.length === 0) return [];
  return batches(inputs, Math.min(PREDICTION_BATCH, inputs.length)).flatMap(({ items, count }) => {
    const values = read(() => {
      const logits = network.logits(bindWeights(weights, null).layers, items);
      return network.answers === "each" ? logits.sigmoid() : logits.softmax();
    });
    const width = values.length / items.length;
    return range(count).map((row) => [...values.subarray(row * width, (row + 1) * width)]);
  });
}

export function oneHot(level: number, levels: number): number[] {
  return range(levels).map((each) => Number(each === level));
}

function batches<Item>(all: readonly Item[], size: number): Batch<Item>[] {
  return range(0, all.length, size).map((start) => ({
    items: range(size).map((offset) => all[start + offset] ?? all[start]!),
    count: Math.min(size, all.length - start),
  }));
}

function drawn<Item>(all: readonly Item[], chance: (item: Item) => number, random: Random): Item[] {
  const bounds = cumsum(all, chance);
  return all.map(() => all[bisectRight(bounds, random() * bounds.at(-1)!)]!);
}

/** The weighted mean over the targets that are known. */
function crossEntropy<Input>(
  network: Network<Input>,
  layers: Layers,
  { items, count }: Batch<Case<Input>>,
): tf.Tensor {
  const inputs = items.map(({ input }) => input);
  const logits = network.logits(layers, inputs);
  const total = sum(items.slice(0, count), (each) => weightOf(network, each));
  const targets = tf.tensor(items.map((each) => each.targets.map((target) => target ?? 0)));
  const shares = items.map(({ targets: known, weight = 1 }, row) =>
    known.map((target) => (row < count && target !== null ? weight / total : 0)),
  );
  const losses =
    network.answers === "each"
      ? logits.softplus().sub(logits.mul(targets))
      : logits.logSoftmax().mul(targets).neg();
  return losses.mul(tf.tensor(shares)).sum();
}

function weightOf<Input>({ answers }: Network<Input>, { targets, weight = 1 }: Case<Input>): number {
  const known = targets.filter((target) => target !== null).length;
  return weight * (answers === "each" ? known : Math.min(1, known));
}

function shrink(weights: Weights, factor: number): void {
  for (const [name, { values }] of weights) {
    if (name.endsWith("/weight"))
      for (let index = 0; index < values.length; index++) values[index]! *= factor;
  }
}

function finite(loss: number): number {
  if (Number.isFinite(loss)) return loss;
  throw new Error("Training broke down: the loss is no longer a number. Try another seed.");
}

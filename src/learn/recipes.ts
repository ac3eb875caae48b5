import { minIndex } from "d3-array";
import type { MultSize } from "./mult";
import type { OptimiserOptions } from "./optimiser";

export interface Recipe {
  /** At most. */
  epochs: number;
  batchSize: number;
  optimiser: OptimiserOptions;
  learningRate: number;
  /** Decoupled weight decay (Loshchilov and Hutter 2019). Biases and gains are spared. */
  decay: number;
  /** What follows once the validation loss has not fallen for more than `patience` epochs. */
  onPlateau: "stop" | "reduce-rate";
  patience: number;
}

export interface EpochLoss {
  training: number;
  validation: number | null;
}

export interface Preset {
  size: MultSize;
  /** The most steps that a trial's frames are averaged into. */
  steps: number;
  recipe: Recipe;
}

// Screens read this file, so it takes nothing but types from those that load TensorFlow.js.

export const PAPER_SIZE: MultSize = { width: 40, heads: 5, layers: 5, dropout: 0.1 };

const ADAM = { optimiser: { method: "adam", longestGradient: 1 }, onPlateau: "stop" } as const;

export const PRESETS = {
  recommended: {
    size: { width: 32, heads: 4, layers: 1, dropout: 0.2 },
    steps: 24,
    recipe: { ...ADAM, epochs: 30, batchSize: 24, learningRate: 0.002, decay: 0, patience: 6 },
  },
  paper: {
    size: PAPER_SIZE,
    steps: 40,
    recipe: {
      epochs: 40,
      batchSize: 24,
      optimiser: { method: "sgd", longestGradient: Infinity },
      learningRate: 0.001,
      decay: 0,
      onPlateau: "reduce-rate",
      patience: 5,
    },
  },
} satisfies Record<string, Preset>;

/** From cues to the label. Decay holds it back, because a few validation children would stop it at random. */
export const CUE_RECIPE: Recipe = {
  ...ADAM,
  epochs: 100,
  batchSize: 1024,
  learningRate: 0.02,
  decay: 0.3,
  patience: Infinity,
};

export const POOLED_RECIPE: Recipe = {
  ...ADAM,
  epochs: 80,
  batchSize: 128,
  learningRate: 0.003,
  decay: 0.3,
  patience: 15,
};

export const CONTRASTIVE_EPOCHS = 10;
/** Of the children, for the ensemble's first stage. */
export const FOLDS = 4;

const PLATEAU_FACTOR = 0.1;
/** A loss must fall by this share to count as falling, as in PyTorch's ReduceLROnPlateau. */
const SMALLEST_GAIN = 1e-4;

/** Counted from 1: the epoch with the lowest validation loss or, with no validation set, the last. */
export function keptEpoch(losses: readonly EpochLoss[]): number {
  return minIndex(losses, ({ validation }) => validation) + 1 || losses.length;
}

export function isFinished(recipe: Recipe, losses: readonly EpochLoss[]): boolean {
  return losses.length >= recipe.epochs || (recipe.onPlateau === "stop" && plateaus(recipe, losses) > 0);
}

/** For the epoch that follows these. */
export function learningRate(recipe: Recipe, losses: readonly EpochLoss[]): number {
  return recipe.learningRate * PLATEAU_FACTOR ** plateaus(recipe, losses);
}

function plateaus({ patience }: Recipe, losses: readonly EpochLoss[]): number {
  let [best, waited, count] = [Infinity, 0, 0];
  for (const { validation } of losses) {
    if (validation === null) continue;
    if (validation < best * (1 - SMALLEST_GAIN)) [best, waited] = [validation, 0];
    else if (++waited > patience) [count, waited] = [count + 1, 0];
  }
  return count;
}

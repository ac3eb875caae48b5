import * as tf from "@tensorflow/tfjs";
import { mean, transpose } from "d3-array";
import { basic } from "./basic";
import type { Prediction } from "./examples";
import { type Modality, padAll, type Padded, type Sequences } from "./inputs";
import type { Weights } from "./layers";
import { mlp } from "./mlp";
import { mult, type MultSize } from "./mult";
import { meanRow, pooledRow } from "./pooling";
import { type Network, probabilities } from "./training";

export interface Layout {
  architecture: "ensemble" | "mult" | "contrastive" | "basic" | "pooled" | "adult";
  modalities: Modality[];
  size: MultSize;
  /** 0 unless it is an ensemble. */
  cues: number;
  levels: number;
}

/** A trained model that judges a trial from its features. */
export interface Predictor extends Layout {
  /** Of the network that gives the label. */
  label: Weights;
  /** An ensemble's first stage: a MulT for each fold. */
  members: Weights[];
}

export const POOLED_DROPOUT = 0.2;

export function predict(predictor: Predictor, trials: readonly Sequences[]): Prediction[] {
  const inputs = trials.map((sequences) => padAll(predictor.modalities, sequences));
  if (predictor.architecture !== "ensemble") {
    return probabilities(featureNetwork(predictor), predictor.label, inputs).map((levels) => ({
      cues: [],
      levels,
    }));
  }
  const cues = cueProbabilities(predictor, predictor.members, inputs);
  return levelsFromCues(predictor, cues).map((levels, index) => ({ cues: cues[index]!, levels }));
}

/** The mean of what the members say. */
export function cueProbabilities(
  layout: Layout,
  members: readonly Weights[],
  inputs: readonly Padded[][],
): number[][] {
  const answers = members.map((weights) => probabilities(featureNetwork(layout), weights, inputs));
  return inputs.map((_, row) => transpose(answers.map((each) => each[row]!)).map((same) => mean(same)!));
}

/**
 * What each cue adds to the probability of the highest level: the mean of what it adds to all the others and to none.
 * The first alone would credit no cue where any two of three are enough.
 */
export function cueEffects(predictor: Predictor, { cues }: Prediction): number[] {
  const none = cues.map(() => 0);
  const rows = cues.flatMap((probability, cue) => [
    cues,
    cues.with(cue, 0),
    none.with(cue, probability),
    none,
  ]);
  const highest = levelsFromCues(predictor, rows).map((levels) => levels.at(-1)!);
  return cues.map((_, cue) => {
    const [all, without, alone, neither] = highest.slice(4 * cue) as [number, number, number, number];
    return (all - without + alone - neither) / 2;
  });
}

/** The network that reads the features. An ensemble's gives cues, and any other's the label. */
export function featureNetwork({ architecture, modalities, size, cues, levels }: Layout): Network<Padded[]> {
  switch (architecture) {
    case "ensemble":
      return mult(modalities, size, cues);
    case "mult":
    case "contrastive":
      return { ...mult(modalities, size, levels), answers: "one" };
    case "basic":
      return basic(modalities, levels);
    case "pooled":
      return { answers: "one", logits: (layers, batch) => mlp(levels).logits(layers, batch.map(pooledRow)) };
    case "adult":
      return {
        answers: "one",
        logits: (layers, batch) => layers.linear("svm", tf.tensor(batch.map(meanRow)), levels),
      };
  }
}

function levelsFromCues({ levels, label }: Predictor, cues: readonly number[][]): number[][] {
  return probabilities(mlp(levels), label, cues);
}

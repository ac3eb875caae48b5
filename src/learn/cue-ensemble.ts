import { range } from "d3-array";
import { mapSplit, type Split } from "../stats/participant-split";
import { seededRandom } from "../stats/random";
import { describeModalities, type Modality, pad, type Padded, type Sequences } from "./inputs";
import type { Weights } from "./layers";
import { mlp } from "./mlp";
import { mult, type MultSize } from "./mult";
import { type EpochLoss, type Fit, fit, probabilities } from "./training";

export interface Example {
  sequences: Sequences;
  /** 1 or 0 for each cue. Null where it could not be seen or was not coded. */
  cues: (number | null)[];
  /** The overall label's level, counted from 0. */
  level: number;
}

export interface Ensemble {
  modalities: Modality[];
  size: MultSize & { hidden: number; cues: number; levels: number };
  weights: Record<Stage, Weights>;
}

/** Probabilities: of each cue, and of each level of the label. */
export interface Prediction {
  cues: number[];
  levels: number[];
}

export type Stage = "cues" | "label";

export interface EnsembleOptions {
  levels: number;
  /** Of the first stage. */
  epochs: number;
  seed: number;
  /** `share` is of the whole training's work. */
  onEpoch: (stage: Stage, loss: EpochLoss, share: number) => void;
}

export interface TrainedEnsemble {
  ensemble: Ensemble;
  curves: Record<Stage, Omit<Fit, "weights">>;
  predictions: Split<Prediction>;
}

const SIZE = { width: 16, heads: 2, layers: 1, dropout: 0.1, hidden: 16 };
const MOST_STEPS = 24;
const CUE_RECIPE = { batchSize: 24, learningRate: 0.005 };
const LABEL_RECIPE = { epochs: 150, batchSize: Infinity, learningRate: 0.02 };
const CUE_SHARE_OF_WORK = 0.95;

/** A MulT learns the cues from the features. An MLP then learns the label from the MulT's cue probabilities alone. */
export function trainEnsemble(split: Split<Example>, options: EnsembleOptions): TrainedEnsemble {
  const random = seededRandom(options.seed);
  const size = { ...SIZE, cues: split.training[0]!.cues.length, levels: options.levels };
  const features = split.training.map(({ sequences }) => sequences);
  const modalities = describeModalities(features, MOST_STEPS);
  const reporter = (stage: Stage, epochs: number, from: number, to: number) => {
    let done = 0;
    return (loss: EpochLoss): void => options.onEpoch(stage, loss, from + ((to - from) * ++done) / epochs);
  };

  const cueNetwork = mult(modalities, size, size.cues);
  const cueCases = mapSplit(split, (examples) =>
    examples.map(({ sequences, cues, level }) => ({
      input: padAll(modalities, sequences),
      targets: cues,
      level,
    })),
  );
  const cueRecipe = { ...CUE_RECIPE, epochs: options.epochs };
  const onCueEpoch = reporter("cues", options.epochs, 0, CUE_SHARE_OF_WORK);
  const { weights: cueWeights, ...cueCurve } = fit(cueNetwork, cueCases, cueRecipe, random, onCueEpoch);

  const batchSize = Math.min(CUE_RECIPE.batchSize, split.training.length);
  const labelCases = mapSplit(cueCases, (cases) => {
    const inputs = cases.map(({ input }) => input);
    return probabilities(cueNetwork, cueWeights, inputs, batchSize).map((input, index) => ({
      input,
      targets: range(size.levels).map((level) => Number(level === cases[index]!.level)),
    }));
  });
  const onLabelEpoch = reporter("label", LABEL_RECIPE.epochs, CUE_SHARE_OF_WORK, 1);
  const { weights: labelWeights, ...labelCurve } = fit(
    mlp(size),
    labelCases,
    LABEL_RECIPE,
    random,
    onLabelEpoch,
  );

  const ensemble = { modalities, size, weights: { cues: cueWeights, label: labelWeights } };
  const predictions = mapSplit(labelCases, (cases) =>
    fromCues(
      ensemble,
      cases.map(({ input }) => input),
    ),
  );
  return { ensemble, curves: { cues: cueCurve, label: labelCurve }, predictions };
}

export function predict(ensemble: Ensemble, sequences: Sequences): Prediction {
  const { modalities, size, weights } = ensemble;
  const cues = probabilities(
    mult(modalities, size, size.cues),
    weights.cues,
    [padAll(modalities, sequences)],
    1,
  );
  return fromCues(ensemble, cues)[0]!;
}

function fromCues({ size, weights }: Ensemble, cues: number[][]): Prediction[] {
  const levels = probabilities(mlp(size), weights.label, cues, Math.max(1, cues.length));
  return levels.map((row, index) => ({ cues: cues[index]!, levels: row }));
}

function padAll(modalities: readonly Modality[], sequences: Sequences): Padded[] {
  return modalities.map((modality) => pad(modality, sequences[modality.name]));
}

import type { Prediction } from "../../learn/examples";
import { predict } from "../../learn/predictor";
import { type Trace, trace } from "../../learn/trace";
import type { Sequences } from "../../study/records/features";
import type { Model } from "../../study/records/model";
import type { Trial } from "../../study/records/trial";
import { FeatureReader } from "../common/video/feature-reader";
import { inputsOf } from "./labelled-trials";
import { featureMismatch } from "./model-fit";
import { restorePredictor } from "./stored-model";

// These run in a worker, with a backend started. They do not blind: show a trial's result behind a LookGate.

export type Clip =
  | { kind: "trial"; trial: string; participant: string }
  /** `participant` is the child in it, where that is one of the study's. */
  | { kind: "extracted"; sequences: Sequences; participant: string | null };

export interface ClipTrace extends Trace {
  /** Of the model's modalities, those that the clip has. */
  modalities: string[];
  /** How many clips the resting face was taken from. */
  baselineClips: number;
}

export interface TrialPredictions {
  rows: (Prediction & { trial: Trial })[];
  /** For each trial that has none, why. */
  refusals: string[];
}

export async function traceClip(study: string, model: Model, clip: Clip): Promise<ClipTrace> {
  const reader = await openReader(study, model);
  const theirs = await reader.read(clip.participant ?? "");
  const features =
    clip.kind === "trial"
      ? theirs.find(({ trial }) => trial.id === clip.trial)
      : await reader.readClip(clip.sequences, clip.participant);
  if (!features) throw new Error("This trial is left out of the study.");
  const inputs = inputsOf(features);
  const mismatch = featureMismatch(model, inputs);
  if (mismatch) throw new Error(mismatch);
  return {
    ...trace(restorePredictor(model), inputs.sequences),
    modalities: model.modalities.map(({ name }) => name).filter((name) => inputs.sequences[name]),
    baselineClips: [...new Set([features, ...theirs])].filter((each) => inputsOf(each).sequences.video)
      .length,
  };
}

export async function predictTrials(
  study: string,
  model: Model,
  trials: readonly Pick<Trial, "id" | "participant">[],
  onProgress: (share: number) => void,
): Promise<TrialPredictions> {
  const reader = await openReader(study, model);
  const predictor = restorePredictor(model);
  const wanted = new Set(trials.map(({ id }) => id));
  const children = [...new Set(trials.map(({ participant }) => participant))];
  const result: TrialPredictions = { rows: [], refusals: [] };
  for (const [done, child] of children.entries()) {
    const theirs = (await reader.read(child))
      .filter(({ trial }) => wanted.has(trial.id))
      .map((features) => ({ trial: features.trial, ...inputsOf(features) }));
    const readable = theirs.filter((each) => !featureMismatch(model, each));
    const predictions = predict(
      predictor,
      readable.map(({ sequences }) => sequences),
    );
    result.rows.push(...predictions.map((prediction, at) => ({ ...prediction, trial: readable[at]!.trial })));
    result.refusals.push(...theirs.flatMap((each) => featureMismatch(model, each) ?? []));
    onProgress((done + 1) / children.length);
  }
  return result;
}

function openReader(study: string, { architecture }: Model): Promise<FeatureReader> {
  return FeatureReader.open(study, { descriptors: architecture === "adult" });
}

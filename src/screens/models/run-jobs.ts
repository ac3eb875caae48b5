import { minIndex, range } from "d3-array";
import type { Backend } from "../../learn/backend";
import { CONTRASTIVE_EPOCHS, FOLDS, PRESETS } from "../../learn/recipes";
import { type Architecture, ARCHITECTURES, type RunSettings } from "../../study/records/training-run";

/** One model with one seed. */
export interface Job {
  architecture: Architecture;
  /** The one modality of an ablation. */
  modality: string | null;
  seed: number;
}

/** What a worker takes on at a time: a whole job, or one member of an ensemble. */
export interface Piece {
  job: Job;
  member: number | null;
}

// Work is counted in passes of a MulT over the training set.
const SMALL_MODEL_PASSES = 2;
const ABLATION_SHARE = 0.3;
/** The checks on the validation set, and the predictions at the end. */
const OVERHEAD = 1.1;
const START_MS = 3000;
const MOST_WORKERS = 4;

/** In the order of the results. The majority baseline is always among them. */
export function jobsOf(settings: RunSettings, modalities: readonly string[]): Job[] {
  const chosen = ARCHITECTURES.filter((each) => each === "majority" || settings.architectures.includes(each));
  const ablated =
    settings.ablations && chosen.includes("contrastive") && modalities.length > 1 ? modalities : [];
  const models = [
    ...chosen.map((architecture) => ({ architecture, modality: null })),
    ...ablated.map((modality) => ({ architecture: "contrastive" as const, modality })),
  ];
  return models.flatMap((model) => {
    const isSeeded = model.architecture !== "majority" && model.architecture !== "tree";
    return range(isSeeded ? settings.seeds : 1).map((offset) => ({ ...model, seed: settings.seed + offset }));
  });
}

/** Three whole ensembles would leave one of two workers idle for half of the run. */
export function piecesOf(job: Job): Piece[] {
  return (job.architecture === "ensemble" ? range(FOLDS) : [null]).map((member) => ({ job, member }));
}

/** If no fit stops early. */
export function workOf({ architecture, modality }: Job, { epochs }: RunSettings): number {
  if (architecture === "ensemble") return (FOLDS - 1) * epochs;
  if (architecture === "contrastive") return (epochs + CONTRASTIVE_EPOCHS) * (modality ? ABLATION_SHARE : 1);
  return architecture === "mult" ? epochs : SMALL_MODEL_PASSES;
}

/** How much of its job each fit is. */
export function fitShare({ architecture }: Job, fit: string): number {
  if (architecture === "ensemble") return fit === "label" ? 0.04 : 0.96 / FOLDS;
  if (architecture === "contrastive") return fit === "label" ? 0.7 : 0.3;
  return 1;
}

/** One graphics card is shared by all. Each worker holds its own copy of the features, so there is none to spare. */
export function workersFor(backend: Backend): number {
  return backend === "webgl" ? 1 : Math.min(navigator.hardwareConcurrency, MOST_WORKERS);
}

/** The longest that a run should take, given the time of one MulT step on this device. */
export function longestMs(
  settings: RunSettings,
  modalities: readonly string[],
  trainingTrials: number,
  stepMs: number,
  backend: Backend,
): number {
  const works = jobsOf(settings, modalities)
    .map(piecesOf)
    .flatMap((pieces) => pieces.map(({ job }) => workOf(job, settings) / pieces.length));
  const lanes = range(workersFor(backend)).fill(0);
  for (const work of works.sort((a, b) => b - a)) lanes[minIndex(lanes)]! += work;
  const passes = Math.max(...lanes);
  return (
    START_MS +
    OVERHEAD * passes * Math.ceil(trainingTrials / PRESETS[settings.preset].recipe.batchSize) * stepMs
  );
}

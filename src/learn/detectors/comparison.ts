import { cross, range } from "d3-array";
import {
  type Examples,
  FEWEST_STUDENTS,
  foldsByStudent,
  hasSequences,
  modalitiesOf,
  OUTER_FOLDS,
  tooFewCases,
  withPriorStates,
} from "./examples";
import { detectorScores, StateFitter } from "./fitting";
import { type ModelName, MODELS, NO_SEQUENCES } from "./models";
import { type Learned, learnedBy } from "./network-training";

export interface ComparisonOptions {
  models: readonly ModelName[];
  usesPriorStates: boolean;
  /** Also fits the first model on each modality alone. */
  splitsModalities: boolean;
  seed: number;
}

/** A model on one modality, or with null on all of them fused. */
export interface Entrant {
  model: ModelName;
  modality: string | null;
}

/** A nested cross-validation, cut into jobs that any worker can run in any order to the same result. */
export interface Plan {
  examples: Examples;
  leftOut: { state: string; reason: string }[];
  entrants: Entrant[];
  /** Each row's outer fold. */
  folds: number[];
  jobs: Job[];
  seed: number;
}

export interface Job {
  fold: number;
  state: number;
}

export interface JobResult extends Job {
  selected: number[];
  /** For each entrant, with a score for each of the fold's rows. */
  fits: { scores: number[]; setting: string; learned: Learned | null }[];
}

/** Throws, naming the cause, where these examples cannot give what is asked. */
export function planComparison(given: Examples, options: ComparisonOptions): Plan {
  const { models, usesPriorStates, splitsModalities, seed } = options;
  const students = new Set(given.rows.map(({ student }) => student)).size;
  if (students < FEWEST_STUDENTS)
    throw new Error(
      `Folds by student need at least ${FEWEST_STUDENTS} students, and the table has ${students}.`,
    );
  if (given.features.length === 0) throw new Error("The table has no features.");
  if (!hasSequences(given) && (usesPriorStates || models.some((name) => MODELS[name].isMultiTask)))
    throw new Error(NO_SEQUENCES);

  const reasons = given.states.map((_, state) => tooFewCases(given, state));
  const leftOut = given.states.flatMap((state, at) => (reasons[at] ? { state, reason: reasons[at] } : []));
  if (leftOut.length === given.states.length) {
    const causes = leftOut.map(({ state, reason }) => `${state} has ${reason}`);
    throw new Error(`No state can have a detector: ${causes.join("; ") || "the table has none"}.`);
  }
  const kept = <Item>(items: Item[]): Item[] => items.filter((_, state) => reasons[state] === null);
  const rows = given.rows.map((row) => ({ ...row, labels: kept(row.labels) }));
  const examples = { ...given, states: kept(given.states), rows };
  const modalities = modalitiesOf(given.features);
  const alone = splitsModalities && modalities.length > 1 ? modalities : [];
  return {
    examples: usesPriorStates ? withPriorStates(examples) : examples,
    leftOut,
    entrants: [
      ...models.map((model) => ({ model, modality: null })),
      ...alone.map((modality) => ({ model: models[0]!, modality })),
    ],
    folds: foldsByStudent(rows, OUTER_FOLDS, seed),
    jobs: cross(range(Math.min(OUTER_FOLDS, students)), range(examples.states.length), (fold, state) => ({
      fold,
      state,
    })),
    seed,
  };
}

export function runJob({ examples, entrants, folds, seed }: Plan, job: Job): JobResult {
  const training = examples.rows.filter((_, at) => folds[at] !== job.fold);
  const tested = examples.rows.filter((_, at) => folds[at] === job.fold).map(({ values }) => values);
  const fitter = new StateFitter(examples, training, job.state, seed + 10 * job.fold);
  const fits = entrants.map(({ model, modality }) => {
    const detector = fitter.fit(model, modality);
    const learned = detector.model.kind === "network" ? learnedBy(detector.model) : null;
    return { scores: detectorScores(detector, tested), setting: detector.setting, learned };
  });
  return { ...job, selected: [...fitter.selected.values()].flat(), fits };
}

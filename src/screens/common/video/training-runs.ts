import { deviation, maxIndex, mean, range, sum } from "d3-array";
import { type Warning, warningsAbout } from "../../../learn/evaluation";
import { POOLED_RECIPE } from "../../../learn/recipes";
import { classificationScores, numericErrors } from "../../../stats/classification";
import type { ConfusionTable } from "../../../stats/confusion-table";
import { formatDecimal } from "../../../stats/estimate";
import { readRecords } from "../../../store/reads";
import type { SetSizes } from "../../../study/records/model";
import {
  type Architecture,
  type RunResult,
  type TrainingRun,
  trainingRunKind,
} from "../../../study/records/training-run";
import { counted } from "../../../ui/wording";

/** Over a model's seeds. `sd` is null for one seed. */
export interface Spread {
  mean: number;
  sd: number | null;
}

/** `maeSteps` counts the levels 0, 1, 2, and `mae` uses the codebook's values. Null is undefined. */
export type Scores = Record<
  "weightedF1" | "macroF1" | "accuracy" | "auc" | "maeSteps" | "mae" | "r2",
  Spread | null
>;

export const MODEL_NAMES: Record<Architecture, string> = {
  majority: "Majority baseline",
  tree: "Decision tree on coded cues",
  "cue-mlp": "MLP on coded cues",
  pooled: "Quick model",
  basic: "Basic",
  adult: "Adult",
  mult: "MulT",
  contrastive: "CL + W",
  ensemble: "Cue ensemble",
};

export const WARNINGS: Record<Warning, string> = {
  "one-class": "The model gave every test trial the same label.",
  "no-better-than-baseline": "The model does not beat the majority baseline on both macro and weighted F1.",
  "missing-level":
    "A level of the label is missing from the training or the test trials, so the scores do not cover it.",
  "small-test-set": "The test set is small, so another choice of children could give very different scores.",
};

/** A study's finished runs, newest first. Each run's first result is the majority baseline. */
export async function readTrainingRuns(study: string): Promise<(TrainingRun & { at: number })[]> {
  const records = await readRecords(study, trainingRunKind);
  return records.map(({ body, at }) => ({ ...body, at })).sort((a, b) => b.at - a.at);
}

export function nameOf({
  architecture,
  modality,
  learntFrom,
}: Pick<RunResult, "architecture" | "modality" | "learntFrom">): string {
  if (architecture === "adult") return `Adult, trained on ${learntFrom ?? "this study"}`;
  return modality ? `${MODEL_NAMES[architecture]}, ${modality} only` : MODEL_NAMES[architecture];
}

/** On the test set, or on those of its children who are in one of the run's age groups. */
export function scoresOf(run: TrainingRun, { outcomes }: RunResult, ageGroup?: number): Scores {
  const tests = outcomes.map(({ test, byAge }) =>
    ageGroup === undefined ? test : { confusion: byAge[ageGroup]!, auc: null },
  );
  return scoresOver(
    tests,
    run.codebook.label.levels.map(({ value }) => value),
  );
}

export function scoresOver(
  tests: readonly { confusion: ConfusionTable; auc: number | null }[],
  values: readonly number[],
): Scores {
  const over = (score: (table: ConfusionTable) => number | null): Spread | null =>
    spreadOf(tests.map(({ confusion }) => score(confusion)));
  return {
    weightedF1: over((table) => classificationScores(table).weightedF1),
    macroF1: over((table) => classificationScores(table).macroF1),
    accuracy: over((table) => classificationScores(table).accuracy),
    auc: spreadOf(tests.map(({ auc }) => auc)),
    maeSteps: over((table) => numericErrors(table, range(values.length)).mae),
    mae: over((table) => numericErrors(table, values).mae),
    r2: over((table) => numericErrors(table, values).r2),
  };
}

/** Whatever holds for any of its seeds. */
export function warningsOf(run: TrainingRun, { architecture, outcomes }: RunResult): Warning[] {
  if (architecture === "majority") return [];
  return [
    ...new Set(outcomes.flatMap(({ test }) => warningsAbout(test.confusion, run.sets.training.levels))),
  ];
}

export function spreadOf(values: readonly (number | null)[]): Spread | null {
  const centre = mean(values);
  return centre === undefined ? null : { mean: centre, sd: deviation(values) ?? null };
}

/** "0.72 ± 0.01". */
export function formatSpread(spread: Spread | null): string {
  if (!spread) return "undefined";
  return spread.sd === null
    ? formatDecimal(spread.mean)
    : `${formatDecimal(spread.mean)} ± ${formatDecimal(spread.sd)}`;
}

export function describeSet({ children, levels }: SetSizes["test"]): string {
  return `${counted(sum(levels), "trial")} from ${counted(children, "child", "children")}`;
}

/** The others have no epochs, or a recipe of their own. */
export function followsPreset(architecture: Architecture): boolean {
  return ["basic", "mult", "contrastive", "ensemble"].includes(architecture);
}

/** For a methods section. */
export function describeRun(run: TrainingRun): string {
  const { settings, sets, leftOut, codebook } = run;
  const has = (architecture: Architecture): boolean => settings.architectures.includes(architecture);
  const cues = run.cues.map((cue) => codebook.cues[cue]?.name).join(", ");
  const list = (words: string[]): string => new Intl.ListFormat("en-GB").format(words);
  const byPreset = settings.architectures.filter(followsPreset);
  const sentences = [
    run.split === "given"
      ? "The dataset's own split was used."
      : `Trials were split 75/10/15 by child, with seed ${settings.seed}.`,
    `Models were trained on ${describeSet(sets.training)}, validated on ${describeSet(sets.validation)} ` +
      `and tested on ${describeSet(sets.test)}, from ${list(run.modalities)} features.`,
    byPreset.length > 0 &&
      `${list(byPreset.map((each) => MODEL_NAMES[each]))} ` +
        `used the ${settings.preset} preset for at most ${counted(settings.epochs, "epoch")}.`,
    has("pooled") && `The quick model was trained for at most ${POOLED_RECIPE.epochs} epochs.`,
    settings.seeds > 1 && `Scores are the mean and SD of ${settings.seeds} seeds on that one split.`,
    has("ensemble") &&
      `The ensemble learnt ${cues}${settings.cues === "tree" ? ", which a decision tree chose from the training set" : ""}.`,
    has("contrastive") &&
      `CL + W weighted ${settings.balance === "sampling" ? "its sampling" : "its loss"} by the inverse square root of each level's count.`,
    `The majority baseline always answers “${codebook.label.levels[maxIndex(sets.training.levels)]?.name}”.`,
    leftOut.noFeatures > 0 && `${counted(leftOut.noFeatures, "labelled trial")} had no usable features.`,
    leftOut.otherVersion > 0 &&
      `${counted(leftOut.otherVersion, "labelled trial")} had features of another kind or version than the rest, and took no part.`,
    leftOut.withheld > 0 &&
      `${counted(leftOut.withheld, "trial")} that the lead had yet to code took no part.`,
    leftOut.assisted > 0 &&
      `${counted(leftOut.assisted, "model-assisted trial")} stayed out of the validation and test sets.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

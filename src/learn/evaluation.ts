import { maxIndex, mean, range } from "d3-array";
import { classificationScores, constantAnswer } from "../stats/classification";
import { type ConfusionTable, confusionTable, margins } from "../stats/confusion-table";
import { valueOrNull } from "../stats/estimate";
import { rocAuc } from "../stats/roc-auc";
import type { Example, Prediction } from "./examples";

/** How a model did on one set of trials. An AUC is null where the set lacks positives or negatives. */
export interface Evaluation {
  /** Rows are the coded levels, and columns the likeliest predicted ones. */
  confusion: number[][];
  /** Of the highest level against the others. */
  auc: number | null;
  /** `right` counts the coded trials on the right side of one half. */
  cues: { coded: number; present: number; right: number; auc: number | null }[];
  /** Trials by their probability of the highest level, in fifths. `predicted` is their mean. Empty bins are left out. */
  calibration: { trials: number; predicted: number; positives: number }[];
}

export type Warning = "one-class" | "no-better-than-baseline" | "missing-level" | "small-test-set";

/** Under this many trials, a score moves by tenths with the choice of children. */
const SMALL_TEST_SET = 50;

const CALIBRATION_BINS = 5;

/** `size.cues` are those that were predicted, as positions in an example's cues. */
export function evaluate(
  examples: readonly Example[],
  predictions: readonly Prediction[],
  size: { cues: readonly number[]; levels: number },
): Evaluation {
  const pairs = examples.map((example, index) => ({ example, predicted: predictions[index]! }));
  const top = size.levels - 1;
  const levels = pairs.map(({ example, predicted }) => [example.level, maxIndex(predicted.levels)] as const);
  const ranked = pairs.map(({ example, predicted }) => ({
    isPositive: example.level === top,
    score: predicted.levels[top]!,
  }));
  const cues = size.cues.map((cue, output) => {
    const coded = pairs
      .filter(({ example }) => example.cues[cue] !== null)
      .map(({ example, predicted }) => ({
        isPositive: example.cues[cue] === 1,
        score: predicted.cues[output]!,
      }));
    return {
      coded: coded.length,
      present: coded.filter(({ isPositive }) => isPositive).length,
      right: coded.filter(({ isPositive, score }) => isPositive === score > 0.5).length,
      auc: valueOrNull(rocAuc(coded)),
    };
  });
  const confusion = confusionTable(range(size.levels), levels).map((row) => [...row]);
  const binOf = (score: number): number =>
    Math.min(CALIBRATION_BINS - 1, Math.floor(score * CALIBRATION_BINS));
  const calibration = range(CALIBRATION_BINS)
    .map((bin) => ranked.filter(({ score }) => binOf(score) === bin))
    .filter((bin) => bin.length > 0)
    .map((bin) => ({
      trials: bin.length,
      predicted: mean(bin, ({ score }) => score)!,
      positives: bin.filter(({ isPositive }) => isPositive).length,
    }));
  return { confusion, auc: valueOrNull(rocAuc(ranked)), cues, calibration };
}

/** `trained` counts the training trials at each level. The baseline always answers the commonest. */
export function warningsAbout(test: ConfusionTable, trained: readonly number[]): Warning[] {
  const { rows, columns, total } = margins(test);
  const model = classificationScores(test);
  const baseline = classificationScores(constantAnswer(test, maxIndex(trained)));
  const checks: [Warning, boolean][] = [
    ["one-class", columns.filter((count) => count > 0).length === 1],
    ["no-better-than-baseline", model.macroF1 <= baseline.macroF1 || model.weightedF1 <= baseline.weightedF1],
    ["missing-level", rows.some((count, level) => count === 0 || trained[level] === 0)],
    ["small-test-set", total < SMALL_TEST_SET],
  ];
  return checks.filter(([, applies]) => applies).map(([warning]) => warning);
}

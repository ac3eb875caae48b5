import { greatest, mean, range } from "d3-array";
import { valueOrNull } from "../../stats/estimate";
import { rocAuc } from "../../stats/roc-auc";
import { INNER_FOLDS } from "./examples";
import type { Learner, Sample } from "./sample";

/** An outer fold's training cases: all that any choice may depend on. */
export interface Training {
  sample: Sample;
  folds: { training: Sample; held: Sample }[];
  seed: number;
}

export interface Tuned<Model> {
  setting: string;
  /** Its mean AUC over the inner folds. */
  merit: number;
  /** Trains it on all of the training cases. */
  fit: () => Model;
}

/** `prepare` is applied to cases that are trained on, never to held ones. */
export function trainingOf(
  sample: Sample,
  innerFolds: readonly number[],
  seed: number,
  prepare: (cases: Sample) => Sample = (cases) => cases,
): Training {
  const folds = range(INNER_FOLDS).map((fold) => ({
    training: prepare(sample.filter((_, at) => innerFolds[at] !== fold)),
    held: sample.filter((_, at) => innerFolds[at] === fold),
  }));
  return { sample: prepare(sample), folds, seed };
}

/** The learner's best setting on the inner folds. */
export function tune<Model>(
  learner: Learner<Model>,
  { sample, folds: splits, seed }: Training,
): Tuned<Model> {
  const folds = splits.map(({ training, held }, fold) => ({
    held,
    trials: learner.tryAll(training, held, seed + fold + 1),
  }));
  const candidates = learner.settings.map((setting, index) => {
    const merit = mean(folds, ({ held, trials }) => {
      const { scores, nextAuc } = trials[index]!;
      const auc = rocAuc(held.map(({ y }, at) => ({ isPositive: y === 1, score: scores[at]! })));
      return auc.kind === "value" ? mean([valueOrNull(auc), nextAuc]) : null;
    });
    const ownTrials = folds.map(({ trials }) => trials[index]!);
    return { setting, merit: merit ?? 0.5, fit: () => learner.fit(sample, index, seed, ownTrials) };
  });
  return greatest(candidates, ({ merit }) => merit)!;
}

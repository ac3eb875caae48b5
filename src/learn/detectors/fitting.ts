import { mean, range } from "d3-array";
import { asRanks, balanced, type Blend, fitBlend } from "./blend";
import { elasticNetLearner, type Linear, linearScore, PAPER_PENALTIES } from "./elastic-net";
import { type Example, type Examples, foldsByStudent, INNER_FOLDS, modalitiesOf, PRIOR } from "./examples";
import { boostedScore, type BoostedTrees, type Forest, forestLearner, forestScore } from "./forest";
import { type ModelName, MODELS } from "./models";
import { type Neighbours, neighboursLearner, neighboursScore } from "./neighbours";
import { type Network, networkLearner, networkScores } from "./network-training";
import { cloned, type Learner, type Sample, type Scaling, scalingOf, standardised } from "./sample";
import { selectFeatures } from "./selection";
import { trainingOf, tune } from "./tuning";

export type Fitted = Linear | Forest | BoostedTrees | Neighbours | Network | Blend;

/** All that it takes to score a row for one state. */
export interface StateDetector {
  scaling: Scaling;
  model: Fitted;
  /** What the inner folds chose, in words. */
  setting: string;
}

const LEARNERS: Record<Exclude<ModelName, "recommended">, Learner<Fitted>> = {
  knn: neighboursLearner,
  "elastic-net": elasticNetLearner(PAPER_PENALTIES),
  forest: forestLearner,
  network: networkLearner("single", false),
  "knn-multi": neighboursLearner,
  "elastic-net-multi": elasticNetLearner(PAPER_PENALTIES),
  "forest-multi": forestLearner,
  "connected-uniform": networkLearner("connected", false),
  "connected-weighted": networkLearner("connected", true),
  "cross-stitch-uniform": networkLearner("cross-stitch", false),
  "cross-stitch-weighted": networkLearner("cross-stitch", true),
};

/** Fits one state's detectors. It learns from the rows that it is given and, for their next states, those students' alone. */
export class StateFitter {
  /** The columns that forward selection kept, by modality. */
  readonly selected: Map<string, number[]>;
  readonly #examples: Examples;
  readonly #rows: Example[];
  readonly #state: number;
  readonly #innerFolds: number[];
  readonly #seed: number;

  constructor(examples: Examples, training: readonly Example[], state: number, seed: number) {
    this.#examples = examples;
    this.#rows = training.filter(({ labels }) => labels[state] !== null);
    this.#state = state;
    this.#innerFolds = foldsByStudent(this.#rows, INNER_FOLDS, seed);
    this.#seed = seed;
    this.selected = new Map(
      modalitiesOf(examples.features).map((modality) => {
        const { scaling, sample } = this.#prepared(this.#columnsOf(modality), false);
        return [modality, selectFeatures(sample, this.#innerFolds, seed).map((at) => scaling.columns[at]!)];
      }),
    );
  }

  /** On one modality, or with null on all of them fused. */
  fit(name: ModelName, modality: string | null): StateDetector {
    const columns = [...this.selected]
      .filter(([own]) => modality === null || own === modality)
      .flatMap(([own, selected]) => (name === "recommended" ? this.#columnsOf(own) : selected));
    const { scaling, sample } = this.#prepared(
      [...columns, ...this.#columnsOf(PRIOR)],
      MODELS[name].isMultiTask,
    );
    if (scaling.columns.length === 0)
      return {
        scaling,
        model: { kind: "linear", weights: [], intercept: 0.5 },
        setting: "no feature varies",
      };

    if (name === "recommended") return { scaling, ...fitBlend(sample, this.#innerFolds, this.#seed) };
    const { setting, fit } = tune(LEARNERS[name], trainingOf(sample, this.#innerFolds, this.#seed, cloned));
    return { scaling, setting, model: fit() };
  }

  #columnsOf(modality: string): number[] {
    const { features } = this.#examples;
    return range(features.length).filter((column) => features[column]!.modality === modality);
  }

  #prepared(columns: readonly number[], isMultiTask: boolean): { scaling: Scaling; sample: Sample } {
    const scaling = scalingOf(
      this.#rows.map(({ values }) => values),
      columns,
    );
    const sample = this.#rows.map(({ values, labels, next }) => {
      const nextLabels = isMultiTask && next !== null ? this.#examples.rows[next]!.labels : null;
      return {
        x: standardised(scaling, values),
        y: labels[this.#state]!,
        copies: 1,
        next: nextLabels?.every((label) => label !== null) ? nextLabels : null,
      };
    });
    return { scaling, sample };
  }
}

/** Higher is likelier, and from 0.5 on the state counts as detected. */
export function detectorScores({ scaling, model }: StateDetector, rows: readonly Float64Array[]): number[] {
  return scoresOf(
    model,
    rows.map((row) => standardised(scaling, row)),
  );
}

function scoresOf(model: Fitted, rows: readonly Float64Array[]): number[] {
  switch (model.kind) {
    case "linear":
      return rows.map((x) => linearScore(model, x));
    case "forest":
      return rows.map((x) => forestScore(model, x));
    case "boosted":
      return rows.map((x) => boostedScore(model, x));
    case "neighbours":
      return rows.map((x) => neighboursScore(model, x));
    case "network":
      return networkScores(model, rows);
    case "blend": {
      const ranks = rows.map((x) => asRanks(model.quantiles, x));
      const chances = model.members.map((member) => scoresOf(member, ranks));
      return rows.map((_, at) =>
        balanced(
          mean(chances, (scores) => scores[at])!,
          model.rate,
        ),
      );
    }
  }
}

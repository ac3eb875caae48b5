import { greatest, group, mean, range, rollups, sort } from "d3-array";
import type { Entrant, JobResult, Plan } from "./comparison";
import { type Feature, PRIOR } from "./examples";
import type { Learned } from "./network-training";
import { type Figure, groupOnlyScores, hasGroups, pairedDifference, scorer, type Summary } from "./scoring";

export interface EntrantReport extends Entrant, Summary {
  /** Paired differences in mean AUC. Null where there is nothing to compare with. */
  overForest: Figure | null;
  overGroupOnly: Figure | null;
  /** For each state, the setting that the inner folds chose most often. */
  settings: string[];
  /** For each state, a network's own values, averaged over the folds. */
  learned: Learned[] | null;
}

/** What a comparison found. It holds no row and no student. */
export interface Report {
  rows: number;
  students: number;
  folds: number;
  seed: number;
  usesPriorStates: boolean;
  states: { name: string; cases: number; chosen: (Feature & { folds: number })[] }[];
  leftOut: Plan["leftOut"];
  entrants: EntrantReport[];
  groupOnly: Summary | null;
}

export function reportOn(plan: Plan, results: readonly JobResult[]): Report {
  const { features, states, rows } = plan.examples;
  const score = scorer(plan);
  const ofState = states.map((_, state) => results.filter((result) => result.state === state));
  const scores = plan.entrants.map((_, entrant) => score(outOfFoldScores(plan, results, entrant)));
  const groupOnly = hasGroups(rows) ? score(groupOnlyScores(plan)) : null;
  const forest = scores[plan.entrants.findIndex(({ model, modality }) => model === "forest" && !modality)];

  return {
    rows: rows.length,
    students: new Set(rows.map(({ student }) => student)).size,
    folds: new Set(plan.folds).size,
    seed: plan.seed,
    usesPriorStates: features.some(({ modality }) => modality === PRIOR),
    states: states.map((name, state) => {
      const times = rollups(
        ofState[state]!.flatMap(({ selected }) => selected),
        (folds) => folds.length,
        (column) => column,
      );
      return {
        name,
        cases: rows.filter(({ labels }) => labels[state] === 1).length,
        chosen: sort(times, ([, folds]) => -folds).map(([column, folds]) => ({
          ...features[column]!,
          folds,
        })),
      };
    }),
    leftOut: plan.leftOut,
    entrants: plan.entrants.map((entrant, at) => {
      const own = scores[at]!;
      const fits = ofState.map((some) => some.map((result) => result.fits[at]!));
      const learned = fits.map((some) => some.flatMap((fit) => fit.learned ?? []));
      return {
        ...entrant,
        ...own.summary,
        overForest: forest && forest !== own ? pairedDifference(own, forest) : null,
        overGroupOnly: groupOnly && pairedDifference(own, groupOnly),
        settings: fits.map(
          (some) =>
            greatest(
              group(some, ({ setting }) => setting),
              ([, same]) => same.length,
            )![0],
        ),
        learned: learned.every((some) => some.length > 0) ? learned.map(averaged) : null,
      };
    }),
    groupOnly: groupOnly?.summary ?? null,
  };
}

/** For each state and row, the score from the model that was trained without that row's student. */
export function outOfFoldScores(plan: Plan, results: readonly JobResult[], entrant: number): number[][] {
  const scores = plan.examples.states.map(() => plan.folds.map(() => NaN));
  for (const { fold, state, fits } of results) {
    const tested = range(plan.folds.length).filter((row) => plan.folds[row] === fold);
    for (const [at, row] of tested.entries()) scores[state]![row] = fits[entrant]!.scores[at]!;
  }
  return scores;
}

/** A third cross-stitch unit is averaged over the folds that chose three layers. */
function averaged(folds: readonly Learned[]): Learned {
  const means = (lists: (number[] | undefined)[], length: number): number[] =>
    range(length).map((at) => mean(lists, (list) => list?.[at])!);
  const units = Math.max(...folds.map(({ stitches }) => stitches.length));
  return {
    taskWeights: means(
      folds.map(({ taskWeights }) => taskWeights),
      folds[0]!.taskWeights.length,
    ),
    stitches: range(units).map((unit) =>
      means(
        folds.map(({ stitches }) => stitches[unit]),
        4,
      ),
    ),
  };
}

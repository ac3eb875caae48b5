import { groups, mean, range, rollup, sum } from "d3-array";
import { Draws } from "../../stats/bootstrap";
import { cohenKappa } from "../../stats/cohen-kappa";
import { confusionTable } from "../../stats/confusion-table";
import { estimate, type Interval, undefinedBecause, valueOrNull } from "../../stats/estimate";
import { seededRandom } from "../../stats/random";
import { rocAuc } from "../../stats/roc-auc";
import { Ranking, type Scored } from "../../stats/roc-curve";
import { balanced } from "./blend";
import type { Plan } from "./comparison";

/** With a 95% interval from resampling students, where there is one. */
export interface Figure {
  value: number;
  interval: Interval | null;
}

export interface StateScores {
  /** Of all out-of-fold scores, pooled. */
  auc: Figure;
  /** The mean over the folds that have both kinds of case, and how many do. */
  foldAuc: number | null;
  foldsWithAuc: number;
  /** Of pairs of cases from the same group only. */
  withinGroupAuc: number | null;
  kappa: number | null;
  f1: number;
  curve: [number, number][];
}

export interface Summary {
  states: StateScores[];
  meanAuc: Figure;
  withinGroupAuc: number | null;
}

export interface Scores {
  summary: Summary;
  /** The mean AUC in each resample. Every model meets the same resamples, so these pair up. */
  draws: number[];
}

const DRAWS = 1000;
const CURVE_POINTS = 100;

/** Returns a function that judges out-of-fold scores, given for each state and row. */
export function scorer({
  examples: { rows },
  folds,
  seed,
}: Pick<Plan, "examples" | "folds" | "seed">): (scores: readonly number[][]) => Scores {
  const students = new Map([...new Set(rows.map(({ student }) => student))].sort().map((id, at) => [id, at]));
  const random = seededRandom(seed);
  const resamples = range(DRAWS).map(() => {
    const times = new Float64Array(students.size);
    for (let pick = 0; pick < times.length; pick++) times[Math.floor(random() * times.length)]!++;
    return times;
  });

  const scoreState = (
    scores: readonly number[],
    state: number,
  ): { summary: StateScores; draws: number[] } => {
    const cases = rows.flatMap(({ labels, student, group }, at) =>
      labels[state] === null
        ? []
        : {
            isPositive: labels[state] === 1,
            score: scores[at]!,
            cluster: students.get(student)!,
            group,
            fold: folds[at]!,
          },
    );
    const ranking = new Ranking(cases);
    const draws = resamples.map((times) => ranking.resampledAuc(times));
    const byFold = groups(cases, ({ fold }) => fold).flatMap(([, own]) => valueOrNull(rocAuc(own)) ?? []);
    const table = confusionTable(
      [false, true],
      cases.map(({ isPositive, score }) => [isPositive, score >= 0.5] as const),
    );
    const hits = table[1]![1]!;
    const summary = {
      auc: figure(valueOrNull(rocAuc(cases))!, draws),
      foldAuc: mean(byFold) ?? null,
      foldsWithAuc: byFold.length,
      withinGroupAuc: hasGroups(rows)
        ? withinGroups(groups(cases, ({ group }) => group).map(([, own]) => own))
        : null,
      kappa: valueOrNull(cohenKappa(table)),
      f1: (2 * hits) / (2 * hits + table[0]![1]! + table[1]![0]!),
      curve: ranking.curve(CURVE_POINTS),
    };
    return { summary, draws };
  };

  return (scores) => {
    const scored = scores.map(scoreState);
    const states = scored.map(({ summary }) => summary);
    // Not d3's mean, which would pass over a state that a resample lacks.
    const draws = range(DRAWS).map(
      (draw) => scored.reduce((total, each) => total + each.draws[draw]!, 0) / states.length,
    );
    const summary = {
      states,
      meanAuc: figure(
        mean(states, ({ auc }) => auc.value)!,
        draws,
      ),
      withinGroupAuc: mean(states, ({ withinGroupAuc }) => withinGroupAuc) ?? null,
    };
    return { summary, draws };
  };
}

export function pairedDifference(first: Scores, second: Scores): Figure {
  return figure(
    first.summary.meanAuc.value - second.summary.meanAuc.value,
    first.draws.map((draw, at) => draw - second.draws[at]!),
  );
}

export function hasGroups(rows: Plan["examples"]["rows"]): boolean {
  return new Set(rows.map(({ group }) => group)).size > 1;
}

/** What knowing only the class or school would score: the state's rate in that group's training rows. */
export function groupOnlyScores({ examples: { rows, states }, folds }: Plan): number[][] {
  return states.map((_, state) => {
    const rateIn = (some: typeof rows): number | undefined => mean(some, ({ labels }) => labels[state]);
    const byFold = new Map(
      [...new Set(folds)].map((fold) => {
        const training = rows.filter((__, at) => folds[at] !== fold);
        return [
          fold,
          { overall: rateIn(training) ?? 0, rates: rollup(training, rateIn, ({ group }) => group) },
        ];
      }),
    );
    return rows.map(({ group }, at) => {
      const { overall, rates } = byFold.get(folds[at]!)!;
      return balanced(rates.get(group) ?? overall, overall);
    });
  });
}

function withinGroups(byGroup: readonly Scored[][]): number | null {
  const parts = byGroup.map((cases) => {
    const positives = sum(cases, ({ isPositive }) => Number(isPositive));
    return { pairs: positives * (cases.length - positives), auc: valueOrNull(rocAuc(cases)) ?? 0 };
  });
  const pairs = sum(parts, (part) => part.pairs);
  return pairs === 0 ? null : sum(parts, (part) => part.pairs * part.auc) / pairs;
}

function figure(value: number, resampled: readonly number[]): Figure {
  const draws = new Draws();
  for (const draw of resampled)
    draws.add(Number.isNaN(draw) ? undefinedBecause("A state has no case.") : estimate(draw));
  const found = draws.interval();
  return { value, interval: found.kind === "interval" ? { low: found.low, high: found.high } : null };
}

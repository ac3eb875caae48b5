import { writeCsv } from "../formats/csv";
import type { Entrant, JobResult, Plan } from "../learn/detectors/comparison";
import { outOfFoldScores, type Report } from "../learn/detectors/report";
import type { Figure, Summary } from "../learn/detectors/scoring";
import { formatDecimal, formatInterval } from "../stats/estimate";
import { textTable } from "./text-table";

export function detectorsJson(report: Report): unknown {
  const { rows, students, folds, seed, states, leftOut, entrants, groupOnly } = report;
  const byState = <Value>(values: readonly Value[]): Record<string, Value> =>
    Object.fromEntries(states.map(({ name }, at) => [name, values[at]!]));
  const figures = (summary: Summary): object => ({
    meanAuc: summary.meanAuc.value,
    auc: byState(summary.states.map(({ auc }) => auc.value)),
    meanAucInterval: summary.meanAuc.interval,
    aucInterval: byState(summary.states.map(({ auc }) => auc.interval)),
    foldAuc: byState(summary.states.map(({ foldAuc }) => foldAuc)),
    withinGroupAuc: summary.withinGroupAuc,
    kappa: byState(summary.states.map(({ kappa }) => kappa)),
    f1: byState(summary.states.map(({ f1 }) => f1)),
  });
  const models = entrants.map((entrant) => {
    const { overForest, overGroupOnly, settings, learned } = entrant;
    const own = {
      overForest,
      overGroupOnly,
      settings: byState(settings),
      learned: learned && byState(learned),
    };
    return [nameOf(entrant), { ...figures(entrant), ...own }];
  });
  return {
    models: Object.fromEntries(models),
    groupOnly: groupOnly && figures(groupOnly),
    chosenFeatures: byState(
      states.map(({ chosen }) => Object.fromEntries(chosen.map((each) => [each.name, each.folds]))),
    ),
    leftOut,
    rows,
    students,
    folds,
    seed,
  };
}

export function detectorsText({ rows, students, folds, states, entrants, groupOnly }: Report): string {
  const line = (name: string, { states: own, meanAuc, withinGroupAuc }: Summary): string[] => [
    name,
    ...own.map(({ auc }) => formatDecimal(auc.value, 3)),
    withInterval(meanAuc),
    ...(groupOnly ? [withinGroupAuc === null ? "undefined" : formatDecimal(withinGroupAuc, 3)] : []),
  ];
  const differences = entrants.flatMap((entrant) =>
    Object.entries({ forest: entrant.overForest, "group only": entrant.overGroupOnly }).flatMap(
      ([other, figure]) => (figure ? [[`${nameOf(entrant)} minus ${other}`, withInterval(figure)]] : []),
    ),
  );
  return [
    `Pooled out-of-fold AUC: ${rows} observations of ${students} students, ${folds} folds by student. Chance is 0.5.`,
    textTable([
      [
        "Model",
        ...states.map(({ name }) => name),
        "Mean (95% interval)",
        ...(groupOnly ? ["Within groups"] : []),
      ],
      ...entrants.map((entrant) => line(nameOf(entrant), entrant)),
      ...(groupOnly ? [line("group only", groupOnly)] : []),
    ]),
    ...(differences.length > 0
      ? [textTable([["Paired difference", "Mean AUC (95% interval)"], ...differences])]
      : []),
  ].join("\n\n");
}

export function scoresCsv(plan: Plan, results: readonly JobResult[], lines: readonly number[]): string {
  const header = plan.entrants.flatMap((entrant) =>
    plan.examples.states.map((state) => `${nameOf(entrant)}:${state}`),
  );
  const columns = plan.entrants.flatMap((_, entrant) => outOfFoldScores(plan, results, entrant));
  const rows = lines.map((line, row) => [
    line,
    plan.folds[row]! + 1,
    ...columns.map((scores) => scores[row]!),
  ]);
  return writeCsv(
    ["line", "fold", ...header],
    rows.sort(([a], [b]) => a! - b!),
  );
}

function nameOf({ model, modality }: Entrant): string {
  return modality ? `${model}:${modality}` : model;
}

function withInterval({ value, interval }: Figure): string {
  return `${formatDecimal(value, 3)} (${interval ? formatInterval(interval, 3) : "no interval"})`;
}

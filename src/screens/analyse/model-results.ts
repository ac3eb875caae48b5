import { groups, sum } from "d3-array";
import { MODELS } from "../../learn/detectors/models";
import type { Report } from "../../learn/detectors/report";
import type { Figure as Score } from "../../learn/detectors/scoring";
import { formatDecimal, formatInterval } from "../../stats/estimate";
import { readRecord } from "../../store/reads";
import { detectorComparisonKind } from "../../study/records/detector";
import { counted } from "../../ui/wording";
import type { Session } from "../common/session";
import {
  describeRun,
  describeSet,
  formatSpread,
  MODEL_NAMES,
  nameOf,
  readTrainingRuns,
  scoresOf,
  WARNINGS,
  warningsOf,
} from "../common/video/training-runs";
import { type Figure, type ReportSection, textTable } from "./figure";

type Results = Omit<ReportSection, "title">;

/** The latest comparison of models, each beside its baseline. */
export async function modelResults({ study, coder }: Session): Promise<ReportSection> {
  if (study.kind === "video" && coder.role !== "lead")
    return { title: "Models", paragraphs: ["Only a lead's report has the models' results."], figures: [] };
  const results = await (study.kind === "video" ? trainingResults : detectorResults)(study.id);
  return {
    title: "Models",
    ...(results ?? { paragraphs: ["No models have been compared yet."], figures: [] }),
  };
}

async function detectorResults(study: string): Promise<Results | null> {
  const record = await readRecord(study, detectorComparisonKind);
  if (!record) return null;
  const { rows, students, folds, seed, states, entrants, groupOnly, leftOut, usesPriorStates } = record.body
    .report as Report;
  const text = ({ value, interval }: Score): string =>
    formatDecimal(value) + (interval ? ` (${formatInterval(interval)})` : "");
  const lines = [
    ...entrants.map((entrant) => ({
      ...entrant,
      name: MODELS[entrant.model].title + (entrant.modality ? `, ${entrant.modality} only` : ""),
    })),
    ...(groupOnly ? [{ ...groupOnly, name: "Baseline that knows only the group" }] : []),
  ];
  const sentences = [
    `${asOf(record.at)} Detectors were compared by nested cross-validation in ${folds} folds by student, ` +
      `with seed ${seed}. Chance is an AUC of 0.5.`,
    ...(usesPriorStates ? ["They were given the prior state, so a live detector would score lower."] : []),
    ...leftOut.map(({ state, reason }) => `${state} is left out: it has ${reason}.`),
  ];
  const table = textTable(
    "Pooled out-of-fold AUC, with 95% intervals from resampling students",
    `n = ${counted(rows, "observation")} of ${counted(students, "student")}.`,
    ["Model", "Mean", ...states.map(({ name, cases }) => `${name} (${counted(cases, "case")})`)],
    lines.map((line) => [line.name, text(line.meanAuc), ...line.states.map(({ auc }) => text(auc))]),
  );
  return { paragraphs: [sentences.join(" ")], figures: [table] };
}

async function trainingResults(study: string): Promise<Results | null> {
  const [run] = await readTrainingRuns(study);
  if (!run) return null;
  const trained = run.results.filter(({ outcomes }) => outcomes.length > 0);
  const table = (title: string, sample: string, ageGroup?: number): Figure => {
    const rows = trained.map((result) => {
      const { weightedF1, macroF1, auc, maeSteps, mae, r2 } = scoresOf(run, result, ageGroup);
      const scores = [weightedF1, macroF1, maeSteps, mae, r2, ...(ageGroup === undefined ? [auc] : [])];
      // Another study's title stays in the app.
      return [
        nameOf({ ...result, learntFrom: result.learntFrom && "another study" }),
        ...scores.map(formatSpread),
      ];
    });
    const header = ["Model", "Weighted F1", "Macro F1", "MAE in steps", "MAE in values", "R²"];
    return textTable(title, sample, ageGroup === undefined ? [...header, "AUC"] : header, rows);
  };
  const warnings = groups(
    trained.flatMap((result) => warningsOf(run, result).map((warning) => ({ warning, result }))),
    ({ warning }) => warning,
  ).map(
    ([warning, all]) =>
      `${[...new Set(all.map(({ result }) => MODEL_NAMES[result.architecture]))].join(", ")}: ${WARNINGS[warning]}`,
  );
  return {
    paragraphs: [`${asOf(run.at)} ${describeRun(run)}`, ...warnings],
    figures: [
      table("Each model on the test set", `n = ${describeSet(run.sets.test)}.`),
      ...run.ageGroups.map((name, group) => {
        const trials = sum(trained[0]?.outcomes[0]?.byAge[group]?.flat() ?? []);
        return table(`Each model by age: ${name}`, `n = ${counted(trials, "trial")}.`, group);
      }),
    ],
  };
}

function asOf(epochMs: number): string {
  return (
    "These results are of the data as they stood on " +
    `${new Date(epochMs).toLocaleDateString("en-GB", { dateStyle: "long" })}, whatever the filter.`
  );
}

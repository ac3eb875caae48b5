import { greatest } from "d3-array";
import type { ReactNode } from "react";
import { download } from "../../device/downloads";
import { writeCsv } from "../../formats/csv";
import type { EntrantReport, Report } from "../../learn/detectors/report";
import type { Figure } from "../../learn/detectors/scoring";
import { Button } from "../../ui/button";
import { Card, Muted } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { type Column, Table } from "../../ui/table";
import { counted } from "../../ui/wording";
import { exportName } from "../common/exchange/export-name";
import { useSession } from "../common/session";
import { AucPlots } from "./auc-plots";
import { ChosenFeatures } from "./chosen-features";
import { ModelDetail } from "./model-detail";
import { decimal, entrantTitle, fusedLines, withInterval } from "./result-wording";

export function Results({ report }: { report: Report }): ReactNode {
  const { study } = useSession();
  const { entrants, states, leftOut } = report;
  const fused = entrants.filter(({ modality }) => !modality);
  const alone = entrants.filter(({ modality }) => modality);
  const save = (): void =>
    download(new File([resultsCsv(report, study.simulated)], exportName(study, "detector results", "csv")));
  return (
    <>
      <Card
        title="AUC by state and model"
        description={
          `${counted(report.rows, "observation")} of ${counted(report.students, "student")} in ${report.folds} folds. ` +
          "Lines are 95% intervals from resampling students, and the dashed line is chance."
        }
        actions={<Button onPress={save}>Export results</Button>}
      >
        <Verdict report={report} />
        {report.usesPriorStates && (
          <Notice tone="warning">
            These models were given the prior state, so a live detector would score lower.
          </Notice>
        )}
        <AucPlots states={states} lines={fusedLines(report)} />
        <MeansTable report={report} rows={fused} />
        {report.groupOnly && (
          <Muted>
            Group only knows nothing but the class or school, and scores{" "}
            {withInterval(report.groupOnly.meanAuc, 3)}. The within-group AUC compares only cases of the same
            group, so recognising the group earns nothing there.
            {report.groupOnly.meanAuc.value < 0.5 &&
              " A baseline below 0.5 means that the group tells nothing, so chance is the bar to clear."}
          </Muted>
        )}
        {leftOut.map(({ state, reason }) => (
          <Muted key={state}>
            {state} is left out: it has {reason}.
          </Muted>
        ))}
      </Card>
      {alone.length > 0 && (
        <Card
          title="Each modality alone and fused"
          description={`${entrantTitle(entrants[0]!)}, on the same folds.`}
        >
          <AucPlots
            states={states}
            lines={[...alone, entrants[0]!].map((entrant) => ({
              ...entrant,
              title: entrant.modality ? `Only ${entrant.modality}` : "Fused",
              isBaseline: false,
            }))}
          />
        </Card>
      )}
      <ModelDetail report={report} />
      <ChosenFeatures report={report} />
    </>
  );
}

function Verdict({ report }: { report: Report }): ReactNode {
  const best = greatest(
    report.entrants.filter(({ modality }) => !modality),
    ({ meanAuc }) => meanAuc.value,
  )!;
  const isAbove = (figure: Figure, level: number): boolean =>
    figure.interval !== null && figure.interval.low > level;
  const doubt = !isAbove(best.meanAuc, 0.5)
    ? "That is not clearly above chance."
    : best.overGroupOnly &&
      !isAbove(best.overGroupOnly, 0) &&
      "That is not clearly above what knowing only the group gives.";
  return (
    <Notice tone={doubt ? "warning" : "info"}>
      The highest mean AUC is {withInterval(best.meanAuc)}, for {entrantTitle(best)}. {doubt}
    </Notice>
  );
}

function MeansTable({ report, rows }: { report: Report; rows: EntrantReport[] }): ReactNode {
  const difference = (
    header: string,
    figureOf: (row: EntrantReport) => Figure | null,
  ): Column<EntrantReport>[] => {
    const cell = (row: EntrantReport): string => {
      const figure = figureOf(row);
      return figure ? withInterval(figure, 3) : "";
    };
    return rows.some(figureOf) ? [{ header, cell, alignEnd: true }] : [];
  };
  const within: Column<EntrantReport> = {
    header: "Within groups",
    cell: (row) => decimal(row.withinGroupAuc, 3),
    alignEnd: true,
  };
  return (
    <Table
      label="Mean AUC over the states"
      rows={rows}
      columns={[
        { header: "Model", cell: entrantTitle },
        { header: "Mean AUC", cell: ({ meanAuc }) => withInterval(meanAuc, 3), alignEnd: true },
        ...difference("Over the forest", ({ overForest }) => overForest),
        ...difference("Over group only", ({ overGroupOnly }) => overGroupOnly),
        ...(report.groupOnly ? [within] : []),
      ]}
    />
  );
}

function resultsCsv({ entrants, groupOnly, states, usesPriorStates }: Report, simulated: boolean): string {
  const lines = [...entrants, ...(groupOnly ? [{ ...groupOnly, model: "group-only", modality: null }] : [])];
  const header = [
    "model",
    "modality",
    "state",
    "cases",
    "auc",
    "auc_low",
    "auc_high",
    "mean_fold_auc",
    "within_group_auc",
    "kappa",
    "f1",
  ];
  const marks = Object.entries({ prior_states: usesPriorStates, simulated }).flatMap(([name, isSo]) =>
    isSo ? name : [],
  );
  const rows = lines.flatMap((line) =>
    line.states.map(({ auc, foldAuc, withinGroupAuc, kappa, f1 }, at) => [
      line.model,
      line.modality ?? "all",
      states[at]!.name,
      states[at]!.cases,
      auc.value,
      auc.interval?.low ?? null,
      auc.interval?.high ?? null,
      foldAuc,
      withinGroupAuc,
      kappa,
      f1,
      ...marks.map(() => "yes"),
    ]),
  );
  return writeCsv([...header, ...marks], rows);
}

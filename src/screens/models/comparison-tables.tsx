import type { ReactNode } from "react";
import type { RunResult, TrainingRun } from "../../study/records/training-run";
import { Card, Muted, Stack } from "../../ui/layout";
import { Badge } from "../../ui/notice";
import { type Column, Table } from "../../ui/table";
import {
  formatSpread,
  MODEL_NAMES,
  nameOf,
  type Scores,
  scoresOf,
  warningsOf,
} from "../common/video/training-runs";
import styles from "./models.module.css";

/** The uncertainty paper's Tables 2, 3 and 4, with the baseline and the scores that it leaves out. */
export function ComparisonTables({ run }: { run: TrainingRun }): ReactNode {
  const values = run.codebook.label.levels.map(({ value }) => value);
  const trained = run.results.filter(({ outcomes }) => outcomes.length > 0);
  const whole = trained.filter(({ modality }) => !modality);
  const ablations = trained.filter(
    ({ architecture }) => architecture === "contrastive" || architecture === "majority",
  );
  const score = (header: string, name: keyof Scores, ageGroup?: number): Column<RunResult> => ({
    header,
    cell: (result) => (
      <span className={styles.unbroken}>{formatSpread(scoresOf(run, result, ageGroup)[name])}</span>
    ),
    alignEnd: true,
  });
  const model: Column<RunResult> = { header: "Model", cell: nameOf };
  const columns = [
    { ...model, cell: (result: RunResult) => <NameAndWarning run={run} result={result} /> },
    score("Weighted F1", "weightedF1"),
    score("Macro F1", "macroF1"),
    score("AUC", "auc"),
    score(`MAE (0 to ${values.length - 1})`, "maeSteps"),
    score(`MAE (${values[0]} to ${values.at(-1)})`, "mae"),
    score("R²", "r2"),
  ];
  return (
    <Card
      title="The models side by side"
      description="All on the same test set. MAE is the mean absolute error, with the levels counted in steps and by their values."
    >
      <Stack gap={2}>
        <h3>Each model (Table 2)</h3>
        <Table label="Each model" rows={whole} columns={columns} />
        {run.results.map(
          (result, at) =>
            result.obstacle && (
              <Muted key={at}>
                {MODEL_NAMES[result.architecture]} was not trained. {result.obstacle}
              </Muted>
            ),
        )}
      </Stack>
      {trained.length > whole.length && (
        <Stack gap={2}>
          <h3>Each modality alone (Table 3)</h3>
          <Table label="Each modality alone" rows={ablations} columns={columns} />
        </Stack>
      )}
      <Stack gap={2}>
        <h3>By age (Table 4)</h3>
        {run.ageGroups.length > 0 ? (
          <Table
            label="By age"
            rows={whole}
            columns={[
              model,
              ...run.ageGroups.flatMap((name, at) => [
                score(`${name}: weighted F1`, "weightedF1", at),
                score(`${name}: MAE in steps`, "maeSteps", at),
                score(`${name}: R²`, "r2", at),
              ]),
            ]}
          />
        ) : (
          <Muted>
            No test child has an age. Under Set up, import a table with a column such as “age” or “age in
            months”, and train again.
          </Muted>
        )}
      </Stack>
    </Card>
  );
}

function NameAndWarning({ run, result }: { run: TrainingRun; result: RunResult }): ReactNode {
  const warnings = warningsOf(run, result);
  const warning = warnings.includes("one-class")
    ? "One answer"
    : warnings.includes("no-better-than-baseline") && "Not above baseline";
  return (
    <>
      {nameOf(result)} {warning && <Badge tone="warning">{warning}</Badge>}
    </>
  );
}

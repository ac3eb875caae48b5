import { maxIndex, rollups, sort } from "d3-array";
import type { ReactNode } from "react";
import { download } from "../../device/downloads";
import { writeCsv } from "../../formats/csv";
import type { Backend } from "../../learn/backend";
import type { Prediction } from "../../learn/examples";
import type { Model } from "../../study/records/model";
import { Button } from "../../ui/button";
import { Row } from "../../ui/layout";
import { LongTable } from "../../ui/long-table";
import { Notice } from "../../ui/notice";
import { TaskStatus } from "../../ui/progress";
import { useTask } from "../../ui/task";
import { counted, formatProbability } from "../../ui/wording";
import { exportName } from "../common/exchange/export-name";
import { useSession } from "../common/session";
import { runOnTrials } from "./model-run";
import { useRunContext } from "./run-context";
import type { ListedTrial } from "./study-trials";

interface AllTrialsProps {
  model: Model;
  backend: Backend;
  /** All open to the coder. */
  trials: readonly ListedTrial[];
  onOpen: (trial: string) => void;
}

/** `isSeen` is null for a model that came in a file, which does not say whom it learnt from. */
type Judged = Prediction & { trial: ListedTrial; isSeen: boolean | null };

export function AllTrials({ model, backend, trials, onOpen }: AllTrialsProps): ReactNode {
  const { study } = useSession();
  const contextOf = useRunContext(backend);
  const { cues, label } = model.codebook;
  const task = useTask(async (controls) => {
    const { rows, refusals } = await runOnTrials(model, trials, contextOf(controls));
    const listed = new Map(trials.map((trial) => [trial.id, trial]));
    const seen = new Set(model.origin?.participants);
    const judged = rows.map((row) => ({
      ...row,
      trial: listed.get(row.trial.id)!,
      isSeen: model.origin && seen.has(row.trial.participant),
    }));
    return { rows: sort(judged, ({ levels }) => -levels.at(-1)!), refusals };
  });
  const save = (rows: readonly Judged[]): void =>
    download(
      new File([predictionsCsv(model, rows, study.simulated)], exportName(study, "predictions", "csv"), {
        type: "text/csv",
      }),
    );
  const { result } = task;
  return (
    <>
      <Row gap={2}>
        <Button variant="primary" isDisabled={task.isRunning} onPress={() => task.start()}>
          Run on {counted(trials.length, "trial")}
        </Button>
        {result && <Button onPress={() => save(result.rows)}>Download CSV</Button>}
      </Row>
      <TaskStatus task={task} label="Running the model" />
      {result && (
        <>
          <Refusals refusals={result.refusals} />
          <LongTable
            label="Predictions"
            rows={result.rows}
            rowKey={({ trial }) => trial.id}
            columns={[
              { header: "Child", cell: ({ trial }) => trial.code },
              { header: "Trial", cell: ({ trial }) => trial.name },
              { header: "Most likely", cell: ({ levels }) => label.levels[maxIndex(levels)]?.name },
              {
                header: label.levels.at(-1)!.name,
                cell: ({ levels }) => formatProbability(levels.at(-1)!),
                alignEnd: true,
              },
              {
                header: "Likely cues",
                cell: (row) =>
                  cues
                    .filter((_, at) => row.cues[at]! > 0.5)
                    .map(({ name }) => name)
                    .join(", "),
              },
              {
                header: "Trained on this child",
                cell: ({ isSeen }) => (isSeen === null ? "Unknown" : isSeen ? "Yes" : "No"),
              },
              {
                header: "Over time",
                cell: ({ trial }) => (
                  <Button variant="quiet" onPress={() => onOpen(trial.id)}>
                    Open
                  </Button>
                ),
                alignEnd: true,
              },
            ]}
          />
        </>
      )}
    </>
  );
}

export function Refusals({ refusals }: { refusals: readonly string[] }): ReactNode {
  if (refusals.length === 0) return null;
  return (
    <Notice tone="warning">
      {rollups(
        refusals,
        ({ length }) => length,
        (reason) => reason,
      ).map(([reason, count]) => (
        <p key={reason}>
          {counted(count, "trial")} could not be judged. {reason}
        </p>
      ))}
    </Notice>
  );
}

function predictionsCsv({ codebook }: Model, rows: readonly Judged[], isSimulated: boolean): string {
  const { cues, label } = codebook;
  const yesNo = (value: boolean): string => (value ? "yes" : "no");
  const outputs = [
    ...label.levels.map(({ name }) => `p_level ${name}`),
    ...cues.map(({ name }) => `p_cue ${name}`),
  ];
  return writeCsv(
    [
      "participant",
      "trial",
      "predicted",
      ...outputs.map((name) => name.toLowerCase().replaceAll(/\s+/g, "_")),
      "trained_on_child",
      "simulated",
    ],
    rows.map((row) => [
      row.trial.code,
      row.trial.name,
      label.levels[maxIndex(row.levels)]!.name,
      ...[...row.levels, ...row.cues].map((probability) => Number(probability.toPrecision(6))),
      row.isSeen === null ? "" : yesNo(row.isSeen),
      yesNo(isSimulated),
    ]),
  );
}

import { maxIndex, rollups } from "d3-array";
import type { ReactNode } from "react";
import { download } from "../../device/downloads";
import type { Backend } from "../../learn/backend";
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
import { type Judged, judgedTrials, predictionsCsv } from "./judged-trials";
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

export function AllTrials({ model, backend, trials, onOpen }: AllTrialsProps): ReactNode {
  const { study } = useSession();
  const contextOf = useRunContext(backend);
  const { cues, label } = model.codebook;
  const task = useTask(async (controls) => {
    const { rows, refusals } = await runOnTrials(model, trials, contextOf(controls));
    return { rows: judgedTrials(model, rows, trials), refusals };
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

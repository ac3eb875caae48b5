import { type ReactNode, useState } from "react";
import { Button } from "../../ui/button";
import { Card, Muted, Row } from "../../ui/layout";
import { Badge, Notice } from "../../ui/notice";
import { TaskStatus } from "../../ui/progress";
import { Table } from "../../ui/table";
import type { Task } from "../../ui/task";
import { counted, percent } from "../../ui/wording";
import type { MeasurableTrial } from "../common/feature-cache";
import styles from "./models.module.css";

interface FeaturesCardProps {
  trials: MeasurableTrial[];
  /** By trial id, why extraction failed. */
  failures: ReadonlyMap<string, string>;
  task: Task<[], void>;
  isBusy: boolean;
}

const SOUND = { measured: "Measured", "no-track": "None", undecodable: "This browser cannot read it" };
const FEWEST_FACES = 0.5;
const PAGE = 50;

export function FeaturesCard({ trials, failures, task, isBusy }: FeaturesCardProps): ReactNode {
  const [shown, setShown] = useState(PAGE);
  const extracted = trials.filter(({ summary }) => summary).length;
  const problem = ({ trial, summary }: MeasurableTrial): string | undefined => {
    if (!summary) return failures.get(trial.id);
    if (summary.framesWithFace === 0) return "No face was found.";
    return summary.framesWithFace < FEWEST_FACES * summary.frames
      ? "The face was lost in most frames."
      : undefined;
  };
  const uncut = trials.filter(({ trial }) => trial.feedbackMs === null).length;
  const troubled = trials.filter(problem);
  const rows = [...troubled, ...trials.filter((each) => !problem(each))];
  const frames =
    (part: "framesWithFace" | "framesWithHand") =>
    ({ summary }: MeasurableTrial) =>
      summary && percent(summary[part] / summary.frames);

  return (
    <Card
      title="Features"
      description="Face, hand and voice measures, ten times a second, up to each trial's feedback. They are computed on this device and stay on it."
      actions={
        extracted < trials.length && (
          <Button variant="primary" isDisabled={isBusy} onPress={() => task.start()}>
            Extract features
          </Button>
        )
      }
    >
      <p role="status">
        {extracted.toLocaleString("en")} of {counted(trials.length, "trial")} extracted.
      </p>
      <TaskStatus task={task} label="Extracting features" />
      {troubled.length > 0 && (
        <Notice tone="warning">
          {counted(troubled.length, "clip needs", "clips need")} a look. The results below list those first.
        </Notice>
      )}
      {uncut > 0 && (
        <Notice>
          {counted(uncut, "trial has", "trials have")} no feedback time. If a clip includes the task's
          right-or-wrong feedback, a model can learn from that instead of the child. Give the times under Set
          up.
        </Notice>
      )}
      <details className={styles.details}>
        <summary>Result for each clip</summary>
        <Table
          label="Result for each clip"
          rows={rows.slice(0, shown)}
          rowKey={({ trial }) => trial.id}
          columns={[
            { header: "Child", cell: ({ code }) => code },
            { header: "Trial", cell: ({ trial }) => trial.name },
            { header: "Frames", cell: ({ summary }) => summary?.frames, alignEnd: true },
            { header: "With a face", cell: frames("framesWithFace"), alignEnd: true },
            { header: "With a hand", cell: frames("framesWithHand"), alignEnd: true },
            { header: "Sound", cell: ({ summary }) => summary && SOUND[summary.sound] },
            {
              header: "Result",
              cell: (each) =>
                problem(each) ?? (each.summary ? <Badge tone="success">Extracted</Badge> : "Not yet"),
            },
          ]}
        />
        {shown < rows.length && (
          <Row>
            <Button onPress={() => setShown(shown + PAGE)}>Show more</Button>
            <Muted>{counted(rows.length - shown, "more clip")}</Muted>
          </Row>
        )}
      </details>
    </Card>
  );
}

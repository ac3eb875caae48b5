import { maxIndex, sum } from "d3-array";
import type { ReactNode } from "react";
import { margins } from "../../stats/confusion-table";
import { formatDecimal } from "../../stats/estimate";
import type { RunResult, TrainingRun } from "../../study/records/training-run";
import { ConfusionMatrix } from "../../ui/confusion-matrix";
import { Card, Columns, Muted, Stack } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { Table } from "../../ui/table";
import {
  describeSet,
  formatSpread,
  nameOf,
  scoresOf,
  spreadOf,
  WARNINGS,
  warningsOf,
} from "../common/video/training-runs";
import { BACKEND_NAMES } from "./backend-choice";
import { CalibrationPlot } from "./calibration-plot";
import { LossPlots } from "./loss-plots";
import { ShareBars } from "./share-bars";
import { TreeDrawing } from "./tree-drawing";

interface Props {
  run: TrainingRun;
  /** One that was trained. */
  result: RunResult;
}

const SCORE_NAMES = { macroF1: "Macro F1", weightedF1: "Weighted F1", accuracy: "Accuracy", auc: "AUC" };

export function HeldOut({ run, result }: Props): ReactNode {
  const { outcomes } = result;
  const { test, seed } = outcomes[0]!;
  const levels = run.codebook.label.levels.map(({ name }) => name);
  const ours = scoresOf(run, result);
  const baseline = scoresOf(run, run.results[0]!);
  const warnings = warningsOf(run, result);
  const scores = (Object.keys(SCORE_NAMES) as (keyof typeof SCORE_NAMES)[]).map((score) => ({
    name: SCORE_NAMES[score],
    share: ours[score]?.mean ?? null,
    text: formatSpread(ours[score]),
    reference: baseline[score]?.mean ?? null,
  }));
  return (
    <Card
      title="On children it has never seen"
      description={`${nameOf(result)}. The test set: ${describeSet(run.sets.test)}. These are the scores to report.`}
    >
      {warnings.length > 0 && (
        <Notice tone="warning">
          {warnings.map((warning) => (
            <p key={warning}>{WARNINGS[warning]}</p>
          ))}
        </Notice>
      )}
      <Columns minWidth={400}>
        <Stack gap={2}>
          <ShareBars
            label="Test scores"
            headers={["Score", "Model", "Majority baseline"]}
            rows={scores}
            format={(score) => (score === null ? "undefined" : formatDecimal(score))}
          />
          <Muted>
            The baseline, marked on each bar, always answers “{levels[maxIndex(run.sets.training.levels)]}”.
            AUC is for “{levels.at(-1)}” against the rest, and needs trials of both.
            {outcomes.length > 1 &&
              ` Scores are the mean ± SD of ${outcomes.length} seeds. The counts and plots are those of seed ${seed}.`}
          </Muted>
        </Stack>
        <ConfusionMatrix
          label="Test confusion matrix"
          rowTitle="Coded"
          columnTitle="Predicted"
          categories={levels}
          counts={test.confusion}
        />
      </Columns>
      <Columns minWidth={400}>
        {test.cues.length > 0 && (
          <Stack gap={1}>
            <h3>Each cue</h3>
            <Table
              label="Test scores for each cue"
              rows={test.cues}
              columns={[
                { header: "Cue", cell: (_, at) => run.codebook.cues[run.cues[at]!]?.name },
                { header: "Present", cell: ({ present, coded }) => `${present} of ${coded}`, alignEnd: true },
                {
                  header: "Predicted right",
                  cell: ({ right, coded }) => `${right} of ${coded}`,
                  alignEnd: true,
                },
                {
                  header: "AUC",
                  cell: (_, at) => formatSpread(spreadOf(outcomes.map((each) => each.test.cues[at]!.auc))),
                  alignEnd: true,
                },
              ]}
            />
          </Stack>
        )}
        {/* An SVM's margins are not probabilities. */}
        {result.architecture !== "adult" && (
          <CalibrationPlot bins={test.calibration} level={levels.at(-1)!} />
        )}
      </Columns>
    </Card>
  );
}

export function TrainingFit({ run, result }: Props): ReactNode {
  const { training, curves, tree } = result.outcomes[0]!;
  if (!training) return null;
  const { agreeing, total } = margins(training.confusion);
  const outOf = (part: number, whole: number): string =>
    `${part.toLocaleString("en")} of ${whole.toLocaleString("en")}`;
  const marks = outOf(
    sum(training.cues, ({ right }) => right),
    sum(training.cues, ({ coded }) => coded),
  );
  return (
    <Card
      title="Fit to the training set"
      description="It shows that the model could learn, not that it works on anyone new."
    >
      <p>
        It gets {outOf(agreeing, total)} labels{training.cues.length > 0 && ` and ${marks} cue marks`} right.
      </p>
      {tree && <TreeDrawing tree={tree} codebook={run.codebook} />}
      {curves.length > 0 && <LossPlots architecture={result.architecture} curves={curves} />}
      <Muted>
        Trained on {BACKEND_NAMES[run.backend]}. The run took {(run.trainingMs / 1000).toFixed(1)} s
        {run.wasResumed && " after it was resumed"}.
        {run.sets.validation.children === 0 && " There was no validation set, so the last epoch is kept."}
      </Muted>
    </Card>
  );
}

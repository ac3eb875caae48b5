import { sum } from "d3-array";
import type { ReactNode } from "react";
import { majorityBaseline, type Warning, warningsAbout } from "../../learn/evaluation";
import { classificationScores } from "../../stats/classification";
import { margins } from "../../stats/confusion-table";
import { formatDecimal } from "../../stats/estimate";
import type { Model, ModelSet } from "../../study/records/model";
import { ConfusionMatrix } from "../../ui/confusion-matrix";
import { Card, Columns, Muted, Stack } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { Table } from "../../ui/table";
import { counted } from "../../ui/wording";
import { BACKEND_NAMES } from "./backend-choice";
import { LossPlots } from "./loss-plots";
import { ShareBars } from "./share-bars";

type Props = { model: Omit<Model, "name"> };

const WARNINGS: Record<Warning, string> = {
  "one-class": "The model gave every test trial the same label.",
  "no-better-than-baseline": "The model does not beat the majority baseline on both macro and weighted F1.",
  "missing-level":
    "A level of the label is missing from the training or the test trials, so the scores do not cover it.",
  "small-test-set": "The test set is small, so another choice of children could give very different scores.",
};

export function Results({ model }: Props): ReactNode {
  return (
    <>
      <HeldOut model={model} />
      <TrainingFit model={model} />
    </>
  );
}

function HeldOut({ model }: Props): ReactNode {
  const { training, test } = model.sets;
  const levels = model.label.levels.map(({ name }) => name);
  const majority = majorityBaseline(training, test);
  const ours = classificationScores(test.confusion);
  const baseline = classificationScores(majority.confusion);
  const warnings = warningsAbout(training, test);
  const scores = [
    { name: "Macro F1", share: ours.macroF1, reference: baseline.macroF1 },
    { name: "Weighted F1", share: ours.weightedF1, reference: baseline.weightedF1 },
    { name: "Accuracy", share: ours.accuracy, reference: baseline.accuracy },
    // A constant answer ties every pair of trials.
    { name: "AUC", share: test.auc, reference: test.auc === null ? null : 0.5 },
  ];
  return (
    <Card
      title="On children it has never seen"
      description={`The test set: ${describeSet(test)}. These are the scores to report.`}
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
            format={formatScore}
          />
          <Muted>
            The baseline, marked on each bar, always answers “{levels[majority.level]}”. AUC is for “
            {levels.at(-1)}” against the rest, and needs trials of both.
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
      <Table
        label="Test scores for each cue"
        rows={test.cues}
        columns={[
          { header: "Cue", cell: (_, index) => model.cues[index]?.name },
          { header: "Present", cell: ({ present, coded }) => `${present} of ${coded}`, alignEnd: true },
          { header: "Predicted right", cell: ({ right, coded }) => `${right} of ${coded}`, alignEnd: true },
          { header: "AUC", cell: ({ auc }) => formatScore(auc), alignEnd: true },
        ]}
      />
    </Card>
  );
}

function TrainingFit({ model }: Props): ReactNode {
  const { training, validation } = model.sets;
  const { agreeing, total } = margins(training.confusion);
  const outOf = (part: number, whole: number): string =>
    `${part.toLocaleString("en")} of ${whole.toLocaleString("en")}`;
  return (
    <Card
      title="Fit to the training set"
      description={`On ${describeSet(training)}. It shows that the model could learn, not that it works on anyone new.`}
    >
      <p>
        It gets {outOf(agreeing, total)} labels and{" "}
        {outOf(
          sum(training.cues, ({ right }) => right),
          sum(training.cues, ({ coded }) => coded),
        )}{" "}
        cue marks right.
      </p>
      <LossPlots {...model.stages} />
      <Muted>
        Trained on {BACKEND_NAMES[model.backend]} in {(model.trainingMs / 1000).toFixed(1)} s, with seed{" "}
        {model.seed}, from {model.modalities.map(({ name }) => name).join(" and ")} features.{" "}
        {validation.trials.length > 0
          ? `Validated on ${describeSet(validation)}.`
          : "There were too few children for a validation set, so the last epoch is kept."}{" "}
        {model.trialsLeftOut > 0 &&
          `${counted(model.trialsLeftOut, "labelled trial")} had no usable features.`}
      </Muted>
    </Card>
  );
}

function describeSet({ trials, participants }: ModelSet): string {
  return `${counted(trials.length, "trial")} from ${counted(participants.length, "child", "children")}`;
}

function formatScore(score: number | null): string {
  return score === null ? "undefined" : formatDecimal(score);
}

import { useSuspenseQuery } from "@tanstack/react-query";
import { useBlocker } from "@tanstack/react-router";
import { proxy } from "comlink";
import { type ReactNode, useState } from "react";
import { runInWorker } from "../../device/worker-task";
import type { Backend } from "../../learn/backend";
import type { Stage } from "../../learn/cue-ensemble";
import type { EpochLoss } from "../../learn/training";
import { FEWEST_PARTICIPANTS } from "../../stats/participant-split";
import { studyQuery } from "../../store/queries";
import { modelKind } from "../../study/records/model";
import { LinkButton } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Form } from "../../ui/form";
import { Card, EmptyState } from "../../ui/layout";
import { TaskStatus } from "../../ui/progress";
import { type TaskControls, useTask } from "../../ui/task";
import { counted } from "../../ui/wording";
import type { MeasurableTrial } from "../common/feature-cache";
import { useCommit, useRecords, useSession } from "../common/session";
import { extractMissing } from "./extraction-run";
import { FeaturesCard } from "./features-card";
import type { LabelCounts, LabelCountsApi } from "./label-counts.worker";
import { withLearner } from "./learner";
import { LossPlots } from "./loss-plots";
import type { TrainingSettings } from "./model-training";
import { Results } from "./results";
import { SaveModel } from "./save-model";
import { TrainingForm } from "./training-form";

const NO_LOSSES: Record<Stage, EpochLoss[]> = { cues: [], label: [] };

/** From clips to a saved model. */
export function Training({ trials }: { trials: MeasurableTrial[] }): ReactNode {
  const { study } = useSession();
  const commit = useCommit();
  const counts = useSuspenseQuery(
    studyQuery(study.id, ["label-counts"], "all", () => countLabels(study.id)),
  ).data;
  const saved = useRecords(modelKind);
  const [failures, setFailures] = useState<ReadonlyMap<string, string>>(new Map());
  const [losses, setLosses] = useState(NO_LOSSES);

  const extract = (controls: TaskControls): Promise<void> => {
    const onFailure = (trial: string, reason: string): void =>
      setFailures((before) => new Map(before).set(trial, reason));
    return extractMissing(trials, { ...controls, study: study.id, commit, onFailure });
  };
  const extraction = useTask(extract);
  const training = useTask(({ signal, onProgress }, settings: TrainingSettings, backend: Backend) => {
    setLosses(NO_LOSSES);
    const onEpoch = (stage: Stage, loss: EpochLoss, share: number): void => {
      setLosses((before) => ({ ...before, [stage]: [...before[stage], loss] }));
      onProgress(share);
    };
    return withLearner(backend, signal, (learner) => learner.trainModel(study.id, settings, proxy(onEpoch)));
  });
  // A task of its own, so that each has its own estimate of the time left.
  const preparation = useTask(async (controls, settings: TrainingSettings, backend: Backend) => {
    await extract(controls);
    training.start(settings, backend);
  });
  const model = training.result;
  const isSaved = saved.some(({ body }) => body.id === model?.id);
  const isBusy = extraction.isRunning || preparation.isRunning || training.isRunning;
  const params = { studyId: study.id };

  if (trials.length === 0) {
    const action = (
      <LinkButton variant="primary" to="/study/$studyId/setup" params={params}>
        Add clips
      </LinkButton>
    );
    return (
      <EmptyState title="No clips to learn from yet" action={action}>
        Add clips and code them. A model then learns to spot the cues, and to judge each trial from them.
      </EmptyState>
    );
  }
  return (
    <>
      <FeaturesCard trials={trials} failures={failures} task={extraction} isBusy={isBusy} />
      {counts.participants < FEWEST_PARTICIPANTS ? (
        <EmptyState
          title="Too few children are coded to train a model"
          action={
            <LinkButton to="/study/$studyId/code" params={params}>
              Code trials
            </LinkButton>
          }
        >
          A model is tested on children it has never seen, so it needs labelled trials from at least{" "}
          {FEWEST_PARTICIPANTS} children. This study has them from {counts.participants}.
        </EmptyState>
      ) : (
        <Card
          title="Train the cue ensemble"
          description={`A transformer (MulT) learns the cues from the features, and a small network (MLP) judges the trial from those cues alone. There are ${counted(counts.trials, "labelled trial")} from ${counts.participants} children.`}
        >
          <TrainingForm cues={counts.cues} isBusy={isBusy} onTrain={preparation.start} />
          <TaskStatus task={preparation} label="Extracting features" />
          <TaskStatus task={training} label="Training" />
          {training.isRunning && (
            <div ref={reveal}>
              <LossPlots cues={{ losses: losses.cues }} label={{ losses: losses.label }} />
            </div>
          )}
        </Card>
      )}
      {model && (
        <>
          <div ref={reveal}>
            <SaveModel model={model} isSaved={isSaved} suggestedName={`Model ${saved.length + 1}`} />
          </div>
          <Results model={model} />
        </>
      )}
      {(training.isRunning || (model && !isSaved)) && <LeaveGuard />}
    </>
  );
}

/** Minutes of training must not go with one stray click. */
function LeaveGuard(): ReactNode {
  const blocker = useBlocker({ shouldBlockFn: () => true, withResolver: true });
  if (blocker.status !== "blocked") return null;
  return (
    <Dialog title="Leave without saving the model?" onClose={blocker.reset}>
      <Form action="Leave" isDangerous onSubmit={blocker.proceed} onCancel={blocker.reset}>
        <p>You would have to train it again. The extracted features are kept.</p>
      </Form>
    </Dialog>
  );
}

/** What appears under the Train button would otherwise be out of sight. */
function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "center" });
}

function countLabels(study: string): Promise<LabelCounts> {
  const worker = new Worker(new URL("./label-counts.worker.ts", import.meta.url), { type: "module" });
  return runInWorker<LabelCountsApi, LabelCounts>(worker, (api) => api.count(study));
}

import { useBlocker } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { FEWEST_PARTICIPANTS } from "../../stats/participant-split";
import { randomId } from "../../study/ids";
import { type PendingRun, pendingRunKind } from "../../study/records/training-run";
import { Button, LinkButton } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Form } from "../../ui/form";
import { Card, EmptyState, Muted, Row, Stack } from "../../ui/layout";
import { TaskStatus } from "../../ui/progress";
import { useTask } from "../../ui/task";
import { counted } from "../../ui/wording";
import { WithheldNotice } from "../common/look-gate";
import { useCommit, useRecord, useSession } from "../common/session";
import type { MeasurableTrial } from "../common/video/feature-cache";
import { MODEL_NAMES, nameOf } from "../common/video/training-runs";
import { useBackendChoice } from "./backend-choice";
import { extractMissing } from "./features/extraction-run";
import { Forecast } from "./forecast";
import { LossPlots } from "./loss-plots";
import { Removal } from "./removal";
import { Results } from "./results";
import { driveRun, forgetPending, type LiveJob } from "./run-driver";
import { useTrainingRuns } from "./run-history";
import { unmeasuredOf, useStock } from "./stock-query";
import { TrainingForm } from "./training-form";

/** From labelled trials to a finished run. */
export function Training({ trials }: { trials: MeasurableTrial[] }): ReactNode {
  const { study, coder } = useSession();
  const commit = useCommit();
  const stock = useStock();
  const runs = useTrainingRuns();
  const pending = useRecord(pendingRunKind)?.body;
  const { backend, field } = useBackendChoice();
  const [live, setLive] = useState<LiveJob | null>(null);
  const labelled = new Set(stock.children);
  const unmeasured = unmeasuredOf(trials, stock).filter(({ trial }) => labelled.has(trial.participant));
  const uncut = trials.filter(({ trial }) => trial.feedbackMs === null).length;

  const training = useTask(async (controls, run: PendingRun) => {
    setLive(null);
    const wasResumed = run === pending;
    await commit(
      await driveRun(run, {
        ...controls,
        study: study.id,
        viewer: coder,
        backend,
        wasResumed,
        onLive: setLive,
      }),
    );
    return run.id;
  });
  // A task of its own, so that each has its own estimate of the time left.
  const preparation = useTask(async (controls, run: PendingRun) => {
    await extractMissing(unmeasured, { ...controls, study: study.id, commit });
    training.start(run);
  });
  const finished = runs.find(({ id }) => id === training.result);
  const isBusy = preparation.isRunning || training.isRunning;
  const isPaused = pending && !isBusy;

  if (stock.children.length < FEWEST_PARTICIPANTS && trials.length === 0) return <NoClips />;
  return (
    <>
      {!isBusy && <WithheldNotice trials={stock.withheld} />}
      {stock.children.length < FEWEST_PARTICIPANTS ? (
        <TooFewChildren count={stock.children.length} />
      ) : (
        <Card
          title="Train a model"
          description={`There are ${counted(stock.trials, "labelled trial")} from ${stock.children.length} children.`}
        >
          {isPaused && <Paused run={pending} backendField={field} onResume={() => training.start(pending)} />}
          <div hidden={isPaused || training.isRunning}>
            <TrainingForm
              cues={stock.cues}
              backendField={!isPaused && field}
              forecast={(settings) => !pending && <Forecast {...{ stock, settings, backend, unmeasured }} />}
              isBusy={isBusy}
              onTrain={(settings) => preparation.start({ id: randomId(), settings })}
            />
          </div>
          {!isBusy && uncut > 0 && (
            <Muted>
              {counted(uncut, "clip has", "clips have")} no feedback time, so a model would also see and hear
              any right-or-wrong feedback there. A table of trials, under Set up, can give the times.
            </Muted>
          )}
          <TaskStatus task={preparation} label="Extracting features" />
          <TaskStatus task={training} label="Training" />
          {training.isRunning && live && (
            <Stack gap={2}>
              <Muted>
                {nameOf({ ...live.job, learntFrom: null })}, seed {live.job.seed}
              </Muted>
              <LossPlots architecture={live.job.architecture} curves={live.fits} />
            </Stack>
          )}
        </Card>
      )}
      {finished && (
        <>
          <h2 ref={reveal}>Results</h2>
          <Results key={finished.id} run={finished} />
        </>
      )}
      {training.isRunning && <LeaveGuard />}
    </>
  );
}

function Paused({
  run,
  backendField,
  onResume,
}: {
  run: PendingRun;
  backendField: ReactNode;
  onResume: () => void;
}): ReactNode {
  const { study } = useSession();
  return (
    <>
      <h3>A run is not finished</h3>
      <p>
        {run.settings.architectures.map((each) => MODEL_NAMES[each]).join(", ")}. It goes on from its last
        checkpoint, or starts again if the labels or features have changed since.
      </p>
      <Row>{backendField}</Row>
      <Row gap={2} justify="end">
        <Removal
          action="Discard run"
          question="Discard the unfinished run?"
          changes={() => forgetPending(study.id, run)}
        >
          What it has learnt so far goes. Labels and features stay.
        </Removal>
        <Button variant="primary" onPress={onResume}>
          Resume
        </Button>
      </Row>
    </>
  );
}

function NoClips(): ReactNode {
  const action = (
    <LinkButton variant="primary" to="/study/$studyId/setup" params={{ studyId: useSession().study.id }}>
      Add clips
    </LinkButton>
  );
  return (
    <EmptyState title="No clips to learn from yet" action={action}>
      Add clips and code them. A model then learns to spot the cues, and to judge each trial from them.
    </EmptyState>
  );
}

function TooFewChildren({ count }: { count: number }): ReactNode {
  const action = (
    <LinkButton to="/study/$studyId/code" params={{ studyId: useSession().study.id }}>
      Code trials
    </LinkButton>
  );
  return (
    <EmptyState title="Too few children are coded to train a model" action={action}>
      A model is tested on children it has never seen, so it needs labelled trials from at least{" "}
      {FEWEST_PARTICIPANTS} children. This study has them from {count}.
    </EmptyState>
  );
}

/** Someone who leaves should not think that training goes on without them. */
function LeaveGuard(): ReactNode {
  const blocker = useBlocker({ shouldBlockFn: () => true, enableBeforeUnload: false, withResolver: true });
  if (blocker.status !== "blocked") return null;
  return (
    <Dialog title="Pause the training?" onClose={blocker.reset}>
      <Form action="Pause and leave" onSubmit={blocker.proceed} onCancel={blocker.reset}>
        <p>It runs only while this page is open. You can resume it here later.</p>
      </Form>
    </Dialog>
  );
}

/** What appears under the form would otherwise be out of sight. */
function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "start" });
}

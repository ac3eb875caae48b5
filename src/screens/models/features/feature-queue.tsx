import { Pause } from "lucide-react";
import { type ReactNode, useEffect, useSyncExternalStore } from "react";
import { extractionQueueKind } from "../../../study/records/features";
import { Button, LinkButton } from "../../../ui/button";
import { Card, EmptyState, Row } from "../../../ui/layout";
import { Badge, ErrorNotice, Notice } from "../../../ui/notice";
import { Progress, timeLeft } from "../../../ui/progress";
import { counted } from "../../../ui/wording";
import { useRecord, useSession } from "../../common/session";
import type { MeasurableTrial } from "../../common/video/feature-cache";
import { extractionQueue } from "./extraction-queue";
import { FeatureClips } from "./feature-clips";

const SOUND = { measured: "Measured", "no-track": "None", undecodable: "This browser cannot read it" };

export function FeatureQueue({ trials }: { trials: MeasurableTrial[] }): ReactNode {
  const { study } = useSession();
  const queue = extractionQueue(study.id);
  const isRunning = useSyncExternalStore(queue.subscribe, () => queue.state.isRunning);
  const error = useSyncExternalStore(queue.subscribe, () => queue.state.error);
  const isPaused = useRecord(extractionQueueKind)?.body.isPaused;
  useEffect(() => {
    if (isPaused === false) queue.start();
  }, [isPaused, queue]);
  if (trials.length === 0) return <NoClips />;

  const extracted = trials.filter(({ summary }) => summary).length;
  const failed = trials.filter(({ failure }) => failure);
  const crowded = trials.filter(needsFaceChoice);
  const uncut = trials.filter(({ trial }) => trial.feedbackMs === null).length;
  return (
    <>
      <Card
        title="Features"
        description="Face, hand, shoulder and voice measures, ten times a second, up to each trial's feedback, taken on this device."
        actions={
          !isRunning &&
          extracted < trials.length && (
            <Button variant="primary" onPress={() => queue.start()}>
              {isPaused && !error ? "Resume" : "Extract features"}
            </Button>
          )
        }
      >
        <p role="status">
          {extracted.toLocaleString("en")} of {counted(trials.length, "trial")} extracted.
        </p>
        {isRunning && <QueueProgress />}
        <ErrorNotice error={error} />
        {failed.length > 0 && (
          <Notice tone="warning">
            {counted(failed.length, "clip")} could not be measured. The results say why.
          </Notice>
        )}
        {crowded.length > 0 && (
          <Notice tone="warning">
            {counted(crowded.length, "clip shows", "clips show")} more than one face, and the lowest in the
            picture was followed. Check that it is the child's with Choose face.
          </Notice>
        )}
        {uncut > 0 && (
          <Notice>
            {counted(uncut, "trial has", "trials have")} no feedback time. If a clip includes the task's
            right-or-wrong feedback, a model can learn from that instead of the child. Give the times under
            Set up.
          </Notice>
        )}
      </Card>
      <Card title="Result for each clip">
        <FeatureClips
          label="Result for each clip"
          trials={trials}
          rows={[...new Set([...failed, ...crowded, ...trials])]}
          columns={[
            { header: "Frames", cell: ({ summary }) => summary?.frames, alignEnd: true },
            { header: "People", cell: ({ summary }) => summary?.people.length, alignEnd: true },
            { header: "Sound", cell: ({ summary }) => summary && SOUND[summary.sound] },
            { header: "Result", cell: result },
          ]}
        />
      </Card>
    </>
  );
}

/** Apart from the list, which is too long to draw again at each step of progress. */
function QueueProgress(): ReactNode {
  const queue = extractionQueue(useSession().study.id);
  const { share, remainingMs } = useSyncExternalStore(queue.subscribe, () => queue.state);
  return (
    <Row>
      <Progress label="Extracting features" share={share} detail={timeLeft(remainingMs)} />
      <Button onPress={() => queue.pause()}>
        <Pause aria-hidden /> Pause
      </Button>
    </Row>
  );
}

function needsFaceChoice({ summary, source }: MeasurableTrial): boolean {
  return !source.face && (summary?.people.length ?? 0) > 1;
}

/** It says nothing of what the child did, so it is safe to show to someone who has yet to code the trial. */
function result(each: MeasurableTrial): ReactNode {
  if (!each.summary) return each.failure ?? "Not yet";
  if (each.summary.framesWithFace === 0) return <Badge tone="warning">No face found</Badge>;
  if (needsFaceChoice(each)) return <Badge tone="warning">Check the face</Badge>;
  return <Badge tone="success">Extracted</Badge>;
}

function NoClips(): ReactNode {
  const params = { studyId: useSession().study.id };
  const actions = (
    <>
      <LinkButton variant="primary" to="/study/$studyId/setup" params={params}>
        Add clips
      </LinkButton>
      <LinkButton to="." search={{ section: "import-features" }}>
        Import features
      </LinkButton>
    </>
  );
  return (
    <EmptyState title="No clips to measure yet" action={actions}>
      Add clips, and Cuebook measures faces, hands and voices on this device. Or import features made
      elsewhere.
    </EmptyState>
  );
}

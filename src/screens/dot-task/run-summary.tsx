import { type ReactNode, useSyncExternalStore } from "react";
import { type Participant, participantKind } from "../../study/records/participant";
import { recordingRefusal } from "../../study/video/recording-consent";
import { Button, LinkButton } from "../../ui/button";
import { Card, Muted, Row } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { Progress } from "../../ui/progress";
import { counted } from "../../ui/wording";
import type { Recorder } from "../common/camera/recorder";
import type { AddedRecording } from "../common/camera/recording-intake";
import { SaveRecordingButton } from "../common/camera/save-recording";
import { useUnsavedRecordings } from "../common/exchange/backup-state";
import { useRecord, useSession } from "../common/session";
import { useProgress } from "./run-choice";
import styles from "./dot-task.module.css";

interface RunSummaryProps {
  recorder: Recorder;
  participant: Participant;
  onCarryOn: () => void;
  onNext: () => void;
}

/** Gives no score: the child may still be looking. */
export function RunSummary({ recorder, participant, onCarryOn, onNext }: RunSummaryProps): ReactNode {
  const progress = useProgress(participant.id);
  const mayRecord = !recordingRefusal(useRecord(participantKind, participant.id)?.body);
  const studyId = useSession().study.id;
  const { outcome, share } = useSyncExternalStore(recorder.subscribe, () => recorder.state);
  return (
    <div className={styles.narrow}>
      <Card title={`3. Keep the recording of ${participant.code}`}>
        {!outcome && (
          <Row>
            <Progress label="Adding it to the study" share={share} />
          </Row>
        )}
        {outcome?.interruption && (
          <Notice tone="error">
            {outcome.interruption.message} The task has stopped
            {(outcome.added ?? outcome.failure) && ", and what was recorded is kept"}.
          </Notice>
        )}
        {outcome?.failure && <p>The game has ended.</p>}
        {outcome?.added && <Kept {...outcome.added} />}
        {outcome && !outcome.added && !outcome.failure && <p>Nothing was added to the study.</p>}
        {outcome && (
          <Row justify="end" gap={2}>
            <LinkButton to="/study/$studyId/code" params={{ studyId }}>
              Go to the queue
            </LinkButton>
            {progress.kind === "unfinished" && mayRecord && (
              <Button onPress={onCarryOn}>Carry on from trial {progress.next}</Button>
            )}
            <Button onPress={onNext}>Next child</Button>
          </Row>
        )}
      </Card>
    </div>
  );
}

function Kept({ recording, trials }: AddedRecording): ReactNode {
  const isUnsaved = useUnsavedRecordings().some(({ clip }) => clip === recording.clip);
  const whole = trials.filter(({ exclusion }) => exclusion === null).length;
  const cutOff = trials.length - whole;
  if (useRecord(participantKind, recording.participant)?.body.consent === "none")
    return <p>Without consent it is neither coded nor saved. To erase it, withdraw the child under Data.</p>;
  return (
    <>
      <p>
        {whole > 0
          ? `${counted(whole, "trial is", "trials are")} cut and ready for the muted pass.`
          : "No test trial was finished."}
        {cutOff > 0 &&
          ` ${counted(cutOff, "trial was", "trials were")} cut off or without a picture, and excluded.`}
      </p>
      {isUnsaved ? (
        <Notice tone="warning">
          This browser holds the only copy of the video, and browsers can clear their storage.
        </Notice>
      ) : (
        <Notice tone="success">Saved outside the browser.</Notice>
      )}
      <Row>
        <SaveRecordingButton recording={recording} variant={isUnsaved ? "primary" : "secondary"} />
      </Row>
      <Muted>The file is not encrypted. Keep it where your study's consent allows.</Muted>
    </>
  );
}

import { Play, Volume2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type RunPlan, wholeRun } from "../../study/dot-task/run-plan";
import { conditionKind } from "../../study/records/dot-task";
import type { Participant } from "../../study/records/participant";
import { Button } from "../../ui/button";
import { Card, Columns, Muted, Row, Stack } from "../../ui/layout";
import { ErrorNotice } from "../../ui/notice";
import { useTask } from "../../ui/task";
import type { Camera } from "../common/camera/camera";
import { CameraPreview } from "../common/camera/camera-preview";
import { useDotTaskSettings } from "../common/dot-task/task-settings";
import { useRecord } from "../common/session";
import { PictureNotice, usePictureFault } from "./picture-notice";
import { RunChoice, useProgress } from "./run-choice";
import { playTune } from "./sounds";
import styles from "./dot-task.module.css";

interface CameraCheckProps {
  camera: Camera;
  participant: Participant;
  onStart: (stream: MediaStream, plan: RunPlan, signal: AbortSignal) => Promise<void>;
  onBack: () => void;
}

export function CameraCheck({ camera, participant, onStart, onBack }: CameraCheckProps): ReactNode {
  const { stream } = camera;
  const settings = useDotTaskSettings();
  const progress = useProgress(participant.id);
  const [isAfresh, setAfresh] = useState(false);
  // Takes of two runs can count together, so both need the same trial in each place.
  const drawnFor = useRecord(conditionKind, participant.id)?.body.drawnFor ?? participant.id;
  const plan = progress.kind === "unfinished" && !isAfresh ? progress.rest : wholeRun(settings, drawnFor);
  const starting = useTask(({ signal }, opened: MediaStream) => onStart(opened, plan, signal));
  const fault = usePictureFault(stream);
  return (
    <Card
      title="2. Camera and sound"
      description={`For ${participant.code}, whose sharing level is ${participant.consent}. Nothing is being recorded yet.`}
    >
      <Columns minWidth={380}>
        <CameraPreview camera={camera} hasChoice={!starting.isRunning} />
        <Stack>
          <RunChoice code={participant.code} progress={progress} isAfresh={isAfresh} onChange={setAfresh} />
          <ul className={styles.tips}>
            <li>Fit the child's head and shoulders in the outline, with the light in front of them.</li>
            <li>Sit to one side, out of the picture, and give no hints.</li>
            <li>
              The child taps or clicks a side, or presses <kbd>←</kbd> or <kbd>→</kbd>.
            </li>
            <li>
              To pause or stop, hold the button at the top right, or press <kbd>Esc</kbd>.
            </li>
          </ul>
          <Muted>
            You will see the child's answers, so your own codes of these trials stay out of reliability.
          </Muted>
          <Row>
            <Button onPress={() => playTune("right")}>
              <Volume2 aria-hidden /> Test the speaker
            </Button>
          </Row>
        </Stack>
      </Columns>
      <PictureNotice fault={fault} />
      <ErrorNotice error={starting.error} />
      <Row justify="end" gap={2}>
        <Button onPress={onBack}>Back</Button>
        <Button
          variant="primary"
          isDisabled={!stream}
          isPending={starting.isRunning}
          onPress={() => stream && starting.start(stream)}
        >
          <Play aria-hidden /> Start recording
        </Button>
      </Row>
    </Card>
  );
}

import { AppWindow, Video, VideoOff } from "lucide-react";
import { type ReactNode, useState } from "react";
import { STEP_MS } from "../../../features/sequence";
import type { Model } from "../../../study/records/model";
import { Button } from "../../../ui/button";
import { EmptyState, Muted, Row } from "../../../ui/layout";
import { Notice } from "../../../ui/notice";
import { useCamera } from "../../common/camera/camera";
import { TrainLink } from "../run-history";
import { useModelChoice } from "../saved-models";
import { liveRefusal, modelWarnings, reads, windowSteps } from "./live-fit";
import { LivePanel } from "./live-panel";
import { useLiveRecording } from "./live-recording";

/** For a lead. */
export function Live(): ReactNode {
  const { model, field } = useModelChoice();
  const [isOn, setIsOn] = useState(false);
  const refusal = model && liveRefusal(model);
  const isRunning = isOn && refusal === null;
  const camera = useCamera(isRunning, Boolean(model && reads(model, "audio")));
  const recording = useLiveRecording(camera);
  if (!model) {
    return (
      <EmptyState title="No saved model to run live" action={<TrainLink />}>
        Train a model on your own clips and save it. It can then judge what the camera sees. Models that read
        coded cues need a coder, so they cannot.
      </EmptyState>
    );
  }
  const warnings = modelWarnings(model);
  return (
    <>
      <Row align="end" justify="space-between">
        {field}
        <Row gap={2}>
          {recording.controls}
          {isRunning && (
            <Button onPress={() => setIsOn(false)}>
              <VideoOff aria-hidden /> Stop camera
            </Button>
          )}
        </Row>
      </Row>
      {recording.outcome}
      {refusal ? (
        <EmptyState title="This model cannot run live" action={<TrainLink />}>
          {refusal} Train one on features that Cuebook extracts from your clips.
        </EmptyState>
      ) : (
        <>
          {warnings.length > 0 && <Notice tone="warning">{warnings.join(" ")}</Notice>}
          {isOn ? (
            <LivePanel key={model.id} model={model} camera={camera} />
          ) : (
            <Invitation onStart={() => setIsOn(true)} />
          )}
          <Muted>{method(model)}</Muted>
        </>
      )}
    </>
  );
}

function Invitation({ onStart }: { onStart: () => void }): ReactNode {
  const actions = (
    <>
      <Button variant="primary" onPress={onStart}>
        <Video aria-hidden /> Start camera
      </Button>
      <Button onPress={() => window.open(location.href, "cuebook-live", "popup,width=1200,height=900")}>
        <AppWindow aria-hidden /> Open in a second window
      </Button>
    </>
  );
  return (
    <EmptyState title="See the model judge the camera as it happens" action={actions}>
      This is for the adult's screen: keep it out of the child's sight. Beside the dot task, put a second
      window on another display. Nothing is stored unless you record.
    </EmptyState>
  );
}

function method(model: Model): string {
  return [
    `The model judges the last ${(windowSteps(model) * STEP_MS) / 1000} s as if they were a trial of the usual length,`,
    "so it cannot tell how long an answer takes.",
    reads(model, "audio")
      ? "It hears anyone's voice, and any feedback from a task."
      : "It does not use the sound, so the microphone is on only while you record.",
    ...(reads(model, "words") ? ["It learnt from words too, and gets none here."] : []),
  ].join(" ");
}

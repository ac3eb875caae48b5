import { Circle, Square } from "lucide-react";
import { type ReactNode, useEffect, useState, useSyncExternalStore } from "react";
import { closeCamera, openMicrophone } from "../../../device/camera";
import type { Participant } from "../../../study/records/participant";
import { Button } from "../../../ui/button";
import { Dialog } from "../../../ui/dialog";
import { Row, Stack } from "../../../ui/layout";
import { Loading } from "../../../ui/loading";
import { Notice } from "../../../ui/notice";
import { Progress } from "../../../ui/progress";
import type { Camera } from "../../common/camera/camera";
import { ConsentForm } from "../../common/camera/consent-form";
import { Recorder } from "../../common/camera/recorder";
import { RecordingSign } from "../../common/camera/recording-sign";
import { SaveRecordingButton } from "../../common/camera/save-recording";
import { useSession } from "../../common/session";

interface Take {
  recorder: Recorder;
  stream: MediaStream;
  code: string;
}

/** Records the camera as one trial, once there is consent. Turning the camera off or leaving finishes the recording. */
export function useLiveRecording({ stream, choice, withSound }: Camera): {
  controls: ReactNode;
  outcome: ReactNode;
} {
  const { study, coder } = useSession();
  const [asked, setAsked] = useState<AbortController | null>(null);
  const [take, setTake] = useState<Take | null>(null);
  // The first frame may come in after the dialog, or the screen, has been closed.
  useEffect(() => () => asked?.abort(), [asked]);
  useEffect(() => {
    if (take?.stream !== stream) void take?.recorder.finish();
  }, [take, stream]);
  useEffect(() => () => void take?.recorder.finish(), [take]);

  async function record({ id, code }: Participant): Promise<void> {
    if (!stream) throw new Error("The camera is off.");
    // A trial is coded with sound too, whether or not the model listens.
    const microphone = withSound ? new MediaStream() : await openMicrophone(choice);
    if (asked?.signal.aborted) return closeCamera(microphone);
    const starting = Recorder.start(
      { study: study.id, coder: coder.id, participant: id },
      new MediaStream([...stream.getTracks(), ...microphone.getTracks()]),
    );
    const release = (): void => closeCamera(microphone);
    void starting.then(({ finished }) => finished).then(release, release);
    const recorder = await starting;
    const times = { startMs: performance.now(), endMs: null, feedbackMs: null };
    recorder.addTrial({ name: "Live", ...times, attributes: {}, exclusion: null });
    if (asked?.signal.aborted) void recorder.finish();
    setTake({ recorder, stream, code });
    setAsked(null);
  }

  const start = stream && (
    <Button onPress={() => setAsked(new AbortController())}>
      <Circle aria-hidden /> Record
    </Button>
  );
  return {
    controls: (
      <>
        {take ? <Controls recorder={take.recorder}>{start}</Controls> : start}
        {asked && (
          <Dialog title="Consent to record" onClose={() => setAsked(null)}>
            <Loading>
              <ConsentForm action="Start recording" onConsent={record} onCancel={() => setAsked(null)} />
            </Loading>
          </Dialog>
        )}
      </>
    ),
    outcome: take && <Outcome {...take} />,
  };
}

/** `children` take its place once the recording has finished. */
function Controls({ recorder, children }: { recorder: Recorder; children: ReactNode }): ReactNode {
  const { stage } = useSyncExternalStore(recorder.subscribe, () => recorder.state);
  if (stage === "finished") return children;
  if (stage === "finishing") return null;
  return (
    <>
      <RecordingSign isPaused={stage === "paused"} />
      {stage === "paused" && <Button onPress={() => recorder.resume()}>Resume</Button>}
      <Button onPress={() => void recorder.finish()}>
        <Square aria-hidden /> Stop recording
      </Button>
    </>
  );
}

function Outcome({ recorder, code }: Take): ReactNode {
  const { stage, share, outcome } = useSyncExternalStore(recorder.subscribe, () => recorder.state);
  if (stage === "finishing") {
    return (
      <Row>
        <Progress label="Adding the recording to the study" share={share} />
      </Row>
    );
  }
  // A failure to add it is told, with a way out, above the tab.
  if (!outcome || outcome.failure) return null;
  const { interruption, added } = outcome;
  return (
    <Notice tone={interruption || !added ? "warning" : "success"}>
      <Stack gap={2}>
        <p>
          {interruption && `${interruption.message} The recording has stopped. `}
          {added
            ? `It is in the study as trial “${added.trials[0]?.name}” of ${code}. Keep a copy outside the browser.`
            : "Nothing was added to the study."}
        </p>
        {added && (
          <Row>
            <SaveRecordingButton recording={added.recording} />
          </Row>
        )}
      </Stack>
    </Notice>
  );
}

import { type ReactNode, useEffect, useState, useSyncExternalStore } from "react";
import { keepAwake } from "../../../device/wake-lock";
import type { Observation } from "../../../features/live-measurer";
import type { Model } from "../../../study/records/model";
import { Button } from "../../../ui/button";
import { Card } from "../../../ui/layout";
import type { Camera } from "../../common/camera/camera";
import { CameraPreview } from "../../common/camera/camera-preview";
import { LiveReadout } from "./live-readout";
import { LiveRun } from "./live-run";
import { LiveTrace } from "./live-trace";
import styles from "./live.module.css";

export function LivePanel({ model, camera }: { model: Model; camera: Camera }): ReactNode {
  const { stream } = camera;
  const [run] = useState(() => new LiveRun(model));
  const { status, face, moments } = useSyncExternalStore(run.subscribe, () => run.state);
  useEffect(() => {
    if (!stream) return undefined;
    const stopped = new AbortController();
    stopped.signal.addEventListener(
      "abort",
      keepAwake(() => {}),
    );
    run.start(stream, stopped.signal);
    return () => stopped.abort();
  }, [run, stream]);

  const isCalibrated = ["predicted", "no-face", "filling", "stalled"].includes(status.kind);
  return (
    <div className={styles.panel}>
      <Card title="Camera">
        <CameraPreview camera={camera} hasGuide={!isCalibrated && !face}>
          {face && <FollowedFace {...face} />}
        </CameraPreview>
        {isCalibrated && <Button onPress={() => run.calibrate()}>Calibrate again</Button>}
      </Card>
      <LiveReadout
        codebook={model.codebook}
        status={stream && status}
        hasFace={face !== null}
        onCalibrate={() => run.calibrate()}
        onRetry={() => camera.reopen()}
      />
      <LiveTrace codebook={model.codebook} moments={moments} />
    </div>
  );
}

function FollowedFace({ view, frame }: NonNullable<Observation["face"]>): ReactNode {
  return (
    <svg
      className={styles.followed}
      viewBox={`0 0 ${frame.width} ${frame.height}`}
      role="img"
      aria-label="The face that is followed"
    >
      <circle cx={view.x} cy={view.y} r={0.7 * view.height} />
    </svg>
  );
}

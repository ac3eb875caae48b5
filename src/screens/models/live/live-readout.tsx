import { maxIndex } from "d3-array";
import type { ReactNode } from "react";
import { CALIBRATION_STEPS, STEP_MS } from "../../../features/sequence";
import type { LearntCodebook } from "../../../study/records/model";
import { Button } from "../../../ui/button";
import { Card, Columns, Muted } from "../../../ui/layout";
import { Badge, ErrorNotice, Notice } from "../../../ui/notice";
import { Progress } from "../../../ui/progress";
import { PredictionBars } from "../prediction-bars";
import type { LiveStatus } from "./live-run";
import styles from "./live.module.css";

interface LiveReadoutProps {
  codebook: LearntCodebook;
  /** Null while there is no camera. */
  status: LiveStatus | null;
  hasFace: boolean;
  onCalibrate: () => void;
  onRetry: () => void;
}

/** Half of what the model learnt from. */
const FEWEST_FRAMES_PER_SECOND = 5;

/** The prediction of the moment, or why there is none. An old one is never left on show. */
export function LiveReadout(props: LiveReadoutProps): ReactNode {
  const { codebook, status } = props;
  if (status?.kind !== "predicted") {
    return (
      <Card title="Now">
        <div className={styles.waiting}>
          <Waiting {...props} />
        </div>
      </Card>
    );
  }
  const { prediction, capturedMs, framesPerSecond } = status;
  return (
    <Card title="Now" actions={<Pace framesPerSecond={framesPerSecond} />}>
      <p className={styles.headline} data-captured-ms={capturedMs}>
        Most likely “{codebook.label.levels[maxIndex(prediction.levels)]?.name}”
      </p>
      <Columns minWidth={260}>
        <PredictionBars codebook={codebook} prediction={prediction} />
      </Columns>
    </Card>
  );
}

function Pace({ framesPerSecond }: { framesPerSecond: number }): ReactNode {
  const pace = `${Math.round(framesPerSecond)} of 10 frames a second`;
  if (framesPerSecond >= FEWEST_FRAMES_PER_SECOND) return <Muted>{pace}</Muted>;
  return <Badge tone="warning">Only {pace}: cues get missed</Badge>;
}

function Waiting({ status, hasFace, onCalibrate, onRetry }: LiveReadoutProps): ReactNode {
  switch (status?.kind) {
    case "loading":
      return <Progress label="Loading the models" share={null} />;
    case "uncalibrated":
      return (
        <>
          {status.hasFailed && (
            <Notice tone="error">
              Calibration failed: no face was seen for most of it. Check the light and the framing, and try
              again.
            </Notice>
          )}
          <Reason title={hasFace ? "Face found" : "No face"}>
            Have the child face the camera at rest for {(CALIBRATION_STEPS * STEP_MS) / 1000} seconds. Their
            expressions are measured against that.
          </Reason>
          <Button variant="primary" onPress={onCalibrate}>
            Calibrate
          </Button>
        </>
      );
    case "calibrating":
      return (
        <Progress
          label="Calibrating"
          share={status.share}
          detail={hasFace ? "Keep the face at rest" : "No face"}
        />
      );
    case "no-face":
      return <Reason title="No face">There is no prediction until the child's face is back in view.</Reason>;
    case "filling":
      return <Reason title="Face found">Predictions start once it has been in view a little longer.</Reason>;
    case "stalled":
      return <Reason title="No new picture">The camera has frozen, or this device is too busy.</Reason>;
    case "failed":
      return (
        <>
          <ErrorNotice error={status.error} />
          <Button onPress={onRetry}>Try again</Button>
        </>
      );
    default:
      return <Reason title="No camera">There is no prediction without a picture.</Reason>;
  }
}

function Reason({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <>
      <p className={styles.headline} role="status">
        {title}
      </p>
      <Muted>{children}</Muted>
    </>
  );
}

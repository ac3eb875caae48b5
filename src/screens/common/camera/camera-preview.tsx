import { type ReactNode, useEffect, useRef } from "react";
import { Button } from "../../../ui/button";
import { Select } from "../../../ui/fields";
import { Columns, Stack } from "../../../ui/layout";
import { ErrorNotice } from "../../../ui/notice";
import type { Camera } from "./camera";
import { MicrophoneLevel } from "./microphone-level";
import styles from "./camera.module.css";

interface CameraPreviewProps {
  camera: Camera;
  /** An outline of where the head and shoulders belong. */
  hasGuide?: boolean;
  /** Turn it off while changing a device would interrupt something. */
  hasChoice?: boolean;
  /** Drawn over the picture, and not mirrored with it. */
  children?: ReactNode;
}

/** The camera's picture as in a mirror, the microphone's level, the choice of devices, and what went wrong. */
export function CameraPreview(props: CameraPreviewProps): ReactNode {
  const { camera, hasGuide = true, hasChoice = true, children } = props;
  const { stream, error, withSound } = camera;
  const video = useRef<HTMLVideoElement>(null);
  useEffect(() => {
    if (video.current) video.current.srcObject = stream;
  }, [stream]);
  return (
    <Stack gap={3}>
      <div className={styles.picture}>
        <video ref={video} aria-label="Camera" autoPlay muted playsInline />
        {stream && hasGuide && <FramingGuide />}
        {!stream && (
          <div className={styles.waiting}>
            {error ? (
              <Button onPress={() => camera.reopen()}>Try the camera again</Button>
            ) : (
              "Waiting for the camera. Allow it if the browser asks."
            )}
          </div>
        )}
        {children}
      </div>
      <ErrorNotice error={error} />
      {stream && withSound && <MicrophoneLevel stream={stream} />}
      {hasChoice && (
        <Columns minWidth={200}>
          <DeviceSelect camera={camera} device="camera" />
          {withSound && <DeviceSelect camera={camera} device="microphone" />}
        </Columns>
      )}
    </Stack>
  );
}

function FramingGuide(): ReactNode {
  const outline = "M32 42a18 23 0 1 0 36 0a18 23 0 1 0-36 0M8 100c1-19 14-27 31-29h22c17 2 30 10 31 29";
  return (
    <svg className={styles.guide} viewBox="0 0 100 100" role="img" aria-label="Framing guide">
      <path d={outline} className={styles.shadow} />
      <path d={outline} />
    </svg>
  );
}

function DeviceSelect({ camera, device }: { camera: Camera; device: "camera" | "microphone" }): ReactNode {
  const [kind, label] = device === "camera" ? ["video", "Camera to use"] : ["audio", "Microphone to use"];
  const options = camera.devices
    .filter((each) => each.kind === `${kind}input` && each.deviceId)
    .map((each, index) => ({ value: each.deviceId, label: each.label || `Device ${index + 1}` }));
  if (options.length < 2) return null;
  const track = camera.stream?.getTracks().find((each) => each.kind === kind);
  return (
    <Select
      label={label}
      options={track ? options : [{ value: "", label: "Choose one" }, ...options]}
      value={track?.getSettings().deviceId ?? ""}
      onChange={(id) => camera.reopen({ [device]: id })}
    />
  );
}

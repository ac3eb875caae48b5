import { useQuery } from "@tanstack/react-query";
import { Camera, ChevronRight, Image, Pause, Play } from "lucide-react";
import { encodeQR } from "qr";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { toFrames } from "../../../formats/qr-frames";
import { studyQuery } from "../../../store/queries";
import { readLines } from "../../../store/reads";
import { Button } from "../../../ui/button";
import { FileButton } from "../../../ui/file-button";
import { Muted, Row, Stack } from "../../../ui/layout";
import { ErrorNotice, Notice } from "../../../ui/notice";
import { Progress } from "../../../ui/progress";
import { useSession } from "../session";
import { MergeOutcome } from "./import-bundle";
import { type Scanned, useQrScan } from "./qr-scan";
import styles from "./qr-exchange.module.css";

/** Under three changes a second, the limit for flashing content. */
const FRAME_MS = 350;

/** Shows records of the open study, each with its history. `entities` are from `kind.entity(...)`, whole or leading parts. */
export function ShowQr({ entities }: { entities: readonly string[] }): ReactNode {
  const study = useSession().study.id;
  const { data: frames, error } = useQuery(
    studyQuery(study, ["qr", entities], "all", async () => toFrames(await readLines(study, entities))),
  );
  return frames && !error ? <CyclingCodes frames={frames} /> : <ErrorNotice error={error} />;
}

function CyclingCodes({ frames }: { frames: string[] }): ReactNode {
  const [turns, setTurns] = useState(0);
  const [isPaused, setPaused] = useState(false);
  const isCycling = frames.length > 1 && !isPaused;
  useEffect(() => {
    if (!isCycling) return undefined;
    const timer = setInterval(() => setTurns((before) => before + 1), FRAME_MS);
    return () => clearInterval(timer);
  }, [isCycling]);

  const index = turns % frames.length;
  const name = `QR code ${index + 1} of ${frames.length}`;
  const picture = encodeQR(frames[index] ?? "", "data-url", { border: 4, scale: 4 });
  return (
    <Stack gap={3} className={styles.shown}>
      <img src={picture} alt={name} className={styles.code} />
      {frames.length > 1 && (
        <Row gap={2} justify="center">
          <Muted>
            {index + 1} of {frames.length}
          </Muted>
          <Button onPress={() => setPaused(!isPaused)}>
            {isPaused ? <Play aria-hidden /> : <Pause aria-hidden />} {isPaused ? "Resume" : "Pause"}
          </Button>
          <Button isDisabled={!isPaused} onPress={() => setTurns(turns + 1)}>
            Next code <ChevronRight aria-hidden />
          </Button>
        </Row>
      )}
    </Stack>
  );
}

/** Reads what `ShowQr` shows, by camera or from photos, and merges it with the checks of a bundle. Needs no open study. */
export function ScanQr({ onMerged }: { onMerged?: (scanned: Scanned) => void }): ReactNode {
  const video = useRef<HTMLVideoElement>(null);
  const { task, isFilming, total, missing, stray } = useQrScan(video, onMerged);
  return (
    <Stack gap={3}>
      <video
        ref={video}
        hidden={!isFilming}
        muted
        playsInline
        aria-label="Camera"
        className={styles.camera}
      />
      {(task.isRunning || total > 0) && (
        <Progress
          label={total > 0 ? `Read ${total - missing.length} of ${total} codes` : "Looking for a code"}
          share={total > 0 ? 1 - missing.length / total : null}
          detail={total > 0 && !task.isRunning ? `Still to read: no. ${missing.join(", ")}` : undefined}
        />
      )}
      {isFilming && stray && <Notice tone="warning">{stray}</Notice>}
      {task.isRunning ? (
        <Row>
          <Button onPress={task.cancel}>Stop scanning</Button>
        </Row>
      ) : (
        <Row gap={2}>
          <Button variant={task.result ? "secondary" : "primary"} onPress={() => task.start("camera")}>
            <Camera aria-hidden /> Scan with the camera
          </Button>
          <FileButton choose="files" onFiles={task.start}>
            <Image aria-hidden /> Use photos
          </FileButton>
        </Row>
      )}
      <ErrorNotice error={task.error} />
      {task.result && <MergeOutcome {...task.result} source="this QR code" />}
    </Stack>
  );
}

import { useNavigate } from "@tanstack/react-router";
import { transfer } from "comlink";
import { type RefObject, useState } from "react";
import { cameraPictures } from "../../../device/camera";
import { runInWorker } from "../../../device/worker-task";
import { FrameCollector } from "../../../formats/qr-frames";
import type { MergeResult } from "../../../store/merge";
import { readRecord } from "../../../store/reads";
import { studyKind } from "../../../study/records/study";
import { joinedDatabase } from "../../../sync/address";
import { type Task, useTask } from "../../../ui/task";
import type { QrWorker } from "./qr.worker";

export type Scanned = MergeResult & { title: string };

interface QrScan {
  /** Its result is null while frames are missing. Those already read are kept for the next try. */
  task: Task<["camera" | File[]], Scanned | null>;
  isFilming: boolean;
  total: number;
  missing: number[];
  /** Why the code in front of the camera is of no use. The scan goes on: it may be a poster on the wall. */
  stray: string | null;
}

const NOTHING_READ = { total: 0, missing: [], stray: null };

export function useQrScan(
  video: RefObject<HTMLVideoElement | null>,
  onMerged?: (scanned: Scanned) => void,
): QrScan {
  const [frames, setFrames] = useState(() => new FrameCollector());
  const [seen, setSeen] = useState<Pick<QrScan, "total" | "missing" | "stray">>(NOTHING_READ);
  const [usesCamera, setUsesCamera] = useState(false);
  const navigate = useNavigate();
  const add = (frame: string): void => {
    const server = joinedDatabase(frame);
    // Leaving this screen ends the scan.
    if (server) return void navigate({ to: "/join", search: { server } });
    frames.add(frame);
    setSeen({ total: frames.total, missing: frames.missing, stray: null });
  };

  const task = useTask(async ({ signal }, source: "camera" | File[]) => {
    setUsesCamera(source === "camera");
    const worker = new Worker(new URL("./qr.worker.ts", import.meta.url), { type: "module" });
    const merged = await runInWorker<QrWorker, MergeResult | null>(
      worker,
      async (api) => {
        if (source !== "camera") {
          for (const photo of source) {
            const picture = await openPhoto(photo);
            const frame = await api.read(transfer(picture, [picture]), "photo");
            if (!frame)
              throw new Error(`No QR code could be read in “${photo.name}”. Try closer, without glare.`);
            add(frame);
          }
        } else if (video.current) {
          for await (const picture of cameraPictures(video.current, signal)) {
            const frame = await api.read(transfer(picture, [picture]), "camera");
            try {
              if (frame) add(frame);
            } catch (error) {
              setSeen((before) => ({ ...before, stray: (error as Error).message }));
            }
            if (frames.isComplete) break;
          }
        }
        if (!frames.isComplete) return null;
        setFrames(new FrameCollector());
        setSeen(NOTHING_READ);
        return api.merge(await frames.lines()).catch((error: Error) => {
          throw new Error(`Nothing was imported from the QR code. ${error.message}`, { cause: error });
        });
      },
      signal,
    );
    if (!merged) return null;
    const scanned = { ...merged, title: (await readRecord(merged.study, studyKind))?.body.title ?? "" };
    onMerged?.(scanned);
    return scanned;
  });
  return { ...seen, task, isFilming: usesCamera && task.isRunning };
}

function openPhoto(photo: File): Promise<ImageBitmap> {
  return createImageBitmap(photo).catch((error: unknown) => {
    throw new Error(`“${photo.name}” is not a picture that this browser can open.`, { cause: error });
  });
}

import { expose } from "comlink";
import type { Runtimes } from "../device/runtimes";
import type { Steps } from "../media/sampling";
import { VideoFile } from "../media/video-file";
import { loadFinders } from "./landmarks";
import { type Capture, LiveMeasurer, type Observation } from "./live-measurer";
import { findFaces, followHands, measureBodies, measurePieceSound, type Subject } from "./piece";
import { Tracker } from "./tracker";

let tracker: Tracker;
let live: LiveMeasurer;

async function withFile<Result>(clip: Blob, work: (file: VideoFile) => Promise<Result>): Promise<Result> {
  const file = await VideoFile.open(clip);
  try {
    return await work(file);
  } finally {
    file.close();
    await tracker.forget();
  }
}

const api = {
  async load(runtimes: Runtimes): Promise<void> {
    tracker = new Tracker(await loadFinders(runtimes));
  },
  findFaces(clip: Blob, steps: Steps): ReturnType<typeof findFaces> {
    return withFile(clip, (file) => findFaces(tracker, file, steps));
  },
  measureBodies(clip: Blob, steps: Steps, whom: Subject): ReturnType<typeof measureBodies> {
    return withFile(clip, (file) => measureBodies(tracker, file, steps, whom));
  },
  followHands(clip: Blob, steps: Steps, whom: Subject, leastSteps: number): ReturnType<typeof followHands> {
    return withFile(clip, (file) => followHands(tracker, file, steps, whom, leastSteps));
  },
  listen(clip: Blob, steps: Steps): ReturnType<typeof measurePieceSound> {
    return withFile(clip, (file) => measurePieceSound(file, steps));
  },
  /** From here on the worker serves the camera alone. */
  watch(windowSteps: number): void {
    live = new LiveMeasurer(tracker, windowSteps);
  },
  calibrate: (): void => live.calibrate(),
  observe: (capture: Capture): Promise<Observation> => live.add(capture),
};

export type ExtractionApi = typeof api;

expose(api);

import { expose } from "comlink";
import type { Runtimes } from "../device/runtimes";
import type { Steps } from "../media/sampling";
import { VideoFile } from "../media/video-file";
import { loadFinders } from "./landmarks";
import { findFaces, followHands, measurePiece, measurePieceSound, type Subject } from "./piece";
import { Tracker } from "./tracker";

let tracker: Tracker;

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
  measure(clip: Blob, steps: Steps, whom: Subject): ReturnType<typeof measurePiece> {
    return withFile(clip, (file) => measurePiece(tracker, file, steps, whom));
  },
  followHands(clip: Blob, steps: Steps, whom: Subject, leastSteps: number): ReturnType<typeof followHands> {
    return withFile(clip, (file) => followHands(tracker, file, steps, whom, leastSteps));
  },
  listen(clip: Blob, steps: Steps): ReturnType<typeof measurePieceSound> {
    return withFile(clip, (file) => measurePieceSound(file, steps));
  },
};

export type ExtractionApi = typeof api;

expose(api);

import { expose } from "comlink";
import { runningBackend, startBackend } from "../../learn/backend";
import { stepMs } from "../../learn/step-time";
import type { PendingRun } from "../../study/records/training-run";
import type { Viewer } from "../../study/video/withheld";
import type { FitProgress } from "./checkpoints";
import { type JobResult, trainJob } from "./job-training";
import { readLabelledTrials } from "./labelled-trials";
import { importModel } from "./model-import";
import { predictTrials, traceClip } from "./predictions";
import { type RunData, runData } from "./run-data";
import type { Piece } from "./run-jobs";

/** Who trains, and in which study. */
export interface Trainer {
  study: string;
  viewer: Viewer;
}

let loaded: Promise<RunData> | undefined;
let started: Promise<void> | undefined;

/** A worker serves one run, and reads its trials once. */
function dataOf({ study, viewer }: Trainer, { settings }: PendingRun): Promise<RunData> {
  loaded ??= readLabelledTrials(study, settings.architectures.includes("adult"), viewer).then((trials) =>
    runData(trials, settings),
  );
  return loaded;
}

const api = {
  start: (...args: Parameters<typeof startBackend>): Promise<void> => (started ??= startBackend(...args)),
  runningBackend,
  stepMs,
  traceClip,
  predictTrials,
  importModel,
  async plan(trainer: Trainer, run: PendingRun): Promise<Pick<RunData, "header" | "digest">> {
    const { header, digest } = await dataOf(trainer, run);
    return { header, digest };
  },
  async train(
    trainer: Trainer,
    run: PendingRun,
    digest: string,
    piece: Piece,
    report: (progress: FitProgress) => void,
  ): Promise<JobResult | null | "context-lost"> {
    const data = await dataOf(trainer, run);
    if (data.digest !== digest)
      throw new Error("The study's labels changed just as training began. Resume it.");
    try {
      return await trainJob(trainer.study, run, data, piece, report);
    } catch (error) {
      if (isContextLost()) return "context-lost";
      throw error;
    }
  },
};

function isContextLost(): boolean {
  try {
    return !runningBackend();
  } catch {
    return true;
  }
}

export type LearningApi = typeof api;

expose(api);

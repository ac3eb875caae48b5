import { proxy } from "comlink";
import { groups, sort, sum } from "d3-array";
import { runOnPool } from "../../device/worker-pool";
import { runInWorker } from "../../device/worker-task";
import type { Backend } from "../../learn/backend";
import { commit } from "../../store/commit";
import { readBodies } from "../../store/reads";
import type { Change } from "../../study/record-kind";
import { candidateKind } from "../../study/records/model";
import {
  checkpointKind,
  type PendingRun,
  pendingRunKind,
  type RunResult,
  trainingRunKind,
} from "../../study/records/training-run";
import type { TaskControls } from "../../ui/task";
import type { FitProgress } from "./checkpoints";
import type { JobResult } from "./job-training";
import { learningWorker, startLearner } from "./learner";
import type { LearningApi, Trainer } from "./learning.worker";
import type { RunData } from "./run-data";
import { fitShare, type Job, jobsOf, type Piece, piecesOf, workersFor, workOf } from "./run-jobs";

/** The job whose curves are on screen. */
export interface LiveJob {
  job: Job;
  fits: FitProgress[];
}

export interface RunContext extends TaskControls, Trainer {
  backend: Backend;
  wasResumed: boolean;
  onLive: (live: LiveJob) => void;
}

const CONTEXT_LOSSES_BORNE = 3;

class ContextLost extends Error {}

/** Trains every model of the run, going on from any checkpoints. Returns the changes that put it on record. */
export async function driveRun(run: PendingRun, context: RunContext): Promise<Change[]> {
  const { study, viewer, signal } = context;
  const startedMs = performance.now();
  const { header, digest } = await runInWorker<LearningApi, Pick<RunData, "header" | "digest">>(
    learningWorker(),
    (learner) => learner.plan({ study, viewer }, run),
    signal,
  );
  await commit({ study, author: null }, [pendingRunKind.put(run)]);
  const jobs = jobsOf(run.settings, header.modalities);
  const { results, backend } = await trainJobs(run, digest, jobs, context);

  const finished = {
    ...run,
    ...header,
    results: groups(jobs, ({ architecture, modality }) => `${architecture} ${modality}`).map(([, seeds]) =>
      resultOf(
        seeds[0]!,
        seeds.map((job) => results.get(job)!),
      ),
    ),
    backend,
    trainingMs: Math.round(performance.now() - startedMs),
    wasResumed: context.wasResumed,
  };
  const models = [...results.values()].flatMap((result) =>
    result.kind === "trained" && result.model ? [result.model] : [],
  );
  return [
    trainingRunKind.put(finished),
    ...models.map((model) => candidateKind.put({ run: run.id, model })),
    ...(await forgetPending(study, run)),
  ];
}

export async function forgetPending(study: string, run: PendingRun): Promise<Change[]> {
  const checkpoints = await readBodies(study, checkpointKind, run.id);
  return [pendingRunKind.remove(run), ...checkpoints.map((checkpoint) => checkpointKind.remove(checkpoint))];
}

async function trainJobs(
  run: PendingRun,
  digest: string,
  jobs: readonly Job[],
  context: RunContext,
): Promise<{ results: Map<Job, JobResult>; backend: Backend }> {
  const { study, viewer, signal, onProgress, onLive } = context;
  const work = (job: Job): number => workOf(job, run.settings);
  const longestFirst = sort(jobs, (job) => -work(job));
  const results = new Map<Job, JobResult>();
  const fits = new Map(jobs.map((job) => [job, new Map<string, FitProgress>()]));
  const shareOf = (job: Job): number =>
    results.has(job) ? 1 : sum(fits.get(job)!.values(), ({ name, share }) => share * fitShare(job, name));
  const report = (job: Job, progress: FitProgress): void => {
    fits.get(job)!.set(progress.name, progress);
    onProgress(sum(jobs, (each) => shareOf(each) * work(each)) / sum(jobs, work));
    const watched = longestFirst.find((each) => !results.has(each) && fits.get(each)!.size > 0);
    if (job === watched) onLive({ job, fits: [...fits.get(job)!.values()] });
  };

  let { backend } = context;
  for (let losses = 0; results.size < jobs.length; losses++) {
    const waiting = new Set(longestFirst.filter((job) => !results.has(job)).flatMap(piecesOf));
    await runOnPool<LearningApi, Piece, void>(
      learningWorker,
      [...waiting],
      async (learner, piece) => {
        const { job } = piece;
        const train = async (member: number | null): Promise<JobResult | null> => {
          const onFit = proxy((progress: FitProgress) => report(job, progress));
          const result = await learner.train({ study, viewer }, run, digest, { job, member }, onFit);
          if (result !== "context-lost") return result;
          throw new ContextLost(
            "The browser keeps taking the graphics card away. Compute on the processor, and resume.",
          );
        };
        await startLearner(learner, context.backend);
        backend = await learner.runningBackend();
        const result = await train(piece.member);
        waiting.delete(piece);
        // Whichever worker ends an ensemble's last member puts the ensemble together.
        if (![...waiting].some((other) => other.job === job))
          results.set(job, result ?? (await train(null))!);
      },
      { size: workersFor(context.backend), signal },
    ).catch((error: unknown) => {
      // A new worker gets a new context, and goes on from the checkpoints.
      if (!(error instanceof ContextLost) || losses >= CONTEXT_LOSSES_BORNE) throw error;
    });
  }
  return { results, backend };
}

function resultOf({ architecture, modality }: Job, seeds: readonly JobResult[]): RunResult {
  const obstacle = seeds.find((result) => result.kind === "obstacle")?.reason ?? null;
  const outcomes = seeds.flatMap((result) => (result.kind === "trained" ? [result.outcome] : []));
  return { architecture, modality, learntFrom: seeds[0]!.learntFrom, obstacle, outcomes };
}

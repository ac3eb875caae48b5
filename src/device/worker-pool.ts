import type { Remote } from "comlink";
import { runInWorker } from "./worker-task";

export interface PoolOptions {
  /** By default one worker for each core, up to eight. */
  size?: number;
  signal?: AbortSignal;
}

/** Runs every job on a pool of workers, each of which takes the next job when it is free. One failure ends them all. */
export async function runOnPool<Api, Job, Result>(
  startWorker: () => Worker,
  jobs: readonly Job[],
  run: (api: Remote<Api>, job: Job) => Promise<Result>,
  { size = Math.min(navigator.hardwareConcurrency, 8), signal }: PoolOptions = {},
): Promise<Result[]> {
  const failure = new AbortController();
  const ended = signal ? AbortSignal.any([signal, failure.signal]) : failure.signal;
  const waiting = jobs.entries();
  const results: Result[] = [];
  const work = async (api: Remote<Api>): Promise<void> => {
    for (const [index, job] of waiting) results[index] = await run(api, job);
  };
  try {
    await Promise.all(
      Array.from({ length: Math.min(size, jobs.length) }, () => runInWorker(startWorker(), work, ended)),
    );
    return results;
  } finally {
    failure.abort();
  }
}

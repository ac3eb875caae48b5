import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { JobResult, Plan } from "../learn/detectors/comparison";

/** Runs a comparison's jobs on threads, each of which takes the next job when it is free. One failure ends them all. */
export async function runOnThreads(plan: Plan, size: number): Promise<JobResult[]> {
  const script = new URL(/* @vite-ignore */ "detectors-thread.js", import.meta.url);
  const threads = plan.jobs.slice(0, size).map(() => new Worker(script, { workerData: plan }));
  const waiting = plan.jobs.entries();
  const results: JobResult[] = [];
  const work = async (thread: Worker): Promise<void> => {
    for (const [index, job] of waiting) {
      thread.postMessage(job);
      [results[index]] = (await once(thread, "message")) as [JobResult];
    }
  };
  try {
    await Promise.all(threads.map(work));
    return results;
  } finally {
    await Promise.all(threads.map((thread) => thread.terminate()));
  }
}

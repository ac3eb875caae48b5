import type { Remote } from "comlink";
import { runtimeUrls } from "../../device/runtimes";
import { runInWorker } from "../../device/worker-task";
import type { Backend } from "../../learn/backend";
import type { LearningApi } from "./learning.worker";

/** Starts TensorFlow.js on that backend in a worker, and keeps it for as long as `work` takes. */
export function withLearner<Result>(
  backend: Backend,
  signal: AbortSignal,
  work: (learner: Remote<LearningApi>) => Promise<Result>,
): Promise<Result> {
  const worker = new Worker(new URL("./learning.worker.ts", import.meta.url), { type: "module" });
  return runInWorker<LearningApi, Result>(
    worker,
    async (learner) => {
      await learner.startBackend(backend, runtimeUrls().tfjs);
      return work(learner);
    },
    signal,
  );
}

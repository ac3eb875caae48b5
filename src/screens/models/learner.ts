import type { Remote } from "comlink";
import { runtimeUrls } from "../../device/runtimes";
import { runInWorker } from "../../device/worker-task";
import type { Backend } from "../../learn/backend";
import type { LearningApi } from "./learning.worker";

export type Learner = Remote<LearningApi>;

export function learningWorker(): Worker {
  return new Worker(new URL("./learning.worker.ts", import.meta.url), { type: "module" });
}

/** Starts TensorFlow.js on that backend, unless it has been started already. */
export function startLearner(learner: Learner, backend: Backend): Promise<void> {
  return learner.start(backend, runtimeUrls().tfjs);
}

/** Keeps a started worker for as long as `work` takes. */
export function withLearner<Result>(
  backend: Backend,
  signal: AbortSignal,
  work: (learner: Learner) => Promise<Result>,
): Promise<Result> {
  const task = (learner: Learner): Promise<Result> =>
    startLearner(learner, backend).then(() => work(learner));
  return runInWorker<LearningApi, Result>(learningWorker(), task, signal);
}

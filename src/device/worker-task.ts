import { wrap, type Remote } from "comlink";

/**
 * Runs one task on a worker that `expose`s `Api`, then ends the worker. Aborting ends it at once, so a task
 * needs no cancellation points of its own.
 */
export async function runInWorker<Api, Result>(
  worker: Worker,
  task: (api: Remote<Api>) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const finished = new AbortController();
  try {
    signal?.throwIfAborted();
    return await new Promise<Result>((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason), { signal: finished.signal });
      worker.addEventListener("error", (event) => {
        reject(new Error(event.message || "Part of Cuebook did not load. Reload the page and try again."));
      });
      task(wrap<Api>(worker)).then(resolve, reject);
    });
  } finally {
    finished.abort();
    worker.terminate();
  }
}

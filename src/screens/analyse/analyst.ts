import { type Remote, wrap } from "comlink";
import { runInWorker } from "../../device/worker-task";
import type { AnalyseWorker } from "./analyse.worker";

/** The tab's worker. It outlives each task, as it keeps the study in memory. */
export class Analyst {
  #started: { api: Remote<AnalyseWorker>; ended: Promise<never>; end: () => void } | null = null;

  /** Aborting `signal` stops the worker, and every other task with it. */
  async run<Result>(
    task: (api: Remote<AnalyseWorker>) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    signal?.addEventListener("abort", this.stop);
    const { api, ended } = (this.#started ??= start());
    try {
      return await Promise.race([task(api), ended]);
    } catch (error) {
      // A failed read must not be kept.
      if (this.#started?.api === api) this.stop();
      throw error;
    } finally {
      signal?.removeEventListener("abort", this.stop);
    }
  }

  readonly stop = (): void => {
    this.#started?.end();
    this.#started = null;
  };
}

function start() {
  const worker = new Worker(new URL("./analyse.worker.ts", import.meta.url), { type: "module" });
  const life = new AbortController();
  const ended = runInWorker<AnalyseWorker, never>(worker, () => new Promise(() => {}), life.signal);
  return {
    api: wrap<AnalyseWorker>(worker),
    ended,
    end: () => life.abort(new Error("The analysis was stopped.")),
  };
}

import { proxy } from "comlink";
import { runtimeUrls } from "../device/runtimes";
import { runInWorker } from "../device/worker-task";
import type { Extraction } from "./extraction";
import type { ExtractionApi } from "./extraction.worker";

export type Extract = (
  clip: Blob,
  stretch: { startMs: number; endMs: number },
  onProgress: (share: number) => void,
) => Promise<Extraction>;

/** Loads the landmark models in a worker, and keeps it for as long as `work` takes. */
export function withExtractor<Result>(
  signal: AbortSignal,
  work: (extract: Extract) => Promise<Result>,
): Promise<Result> {
  const worker = new Worker(new URL("./extraction.worker.ts", import.meta.url), { type: "module" });
  return runInWorker<ExtractionApi, Result>(
    worker,
    async (api) => {
      await api.load(runtimeUrls());
      return work((clip, { startMs, endMs }, onProgress) =>
        api.extract(clip, startMs, endMs, proxy(onProgress)),
      );
    },
    signal,
  );
}

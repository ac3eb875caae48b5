import type { Remote } from "comlink";
import { runtimeUrls } from "../device/runtimes";
import { runInWorker } from "../device/worker-task";
import { type Extraction, extractFeatures, type OnWorker, type Stretch } from "./extraction";
import type { ExtractionApi } from "./extraction.worker";

export type Extract = (
  clip: Blob,
  stretch: Stretch,
  onProgress: (share: number) => void,
) => Promise<Extraction>;

/** Each holds three models and four WebGL contexts, of which a browser allows sixteen. */
const MOST_WORKERS = 4;

/** A worker takes about 350 MB, and a tab may have only part of a device's memory. */
const GIGABYTES_PER_WORKER = 2;

export function extractionPoolSize(
  device: Pick<Navigator, "hardwareConcurrency" | "maxTouchPoints"> & { deviceMemory?: number } = navigator,
): number {
  // Only Chromium tells. Elsewhere a touch screen is taken for a tablet's 4 GB.
  const gigabytes = device.deviceMemory ?? (device.maxTouchPoints > 0 ? 4 : Infinity);
  return Math.min(device.hardwareConcurrency, MOST_WORKERS, Math.ceil(gigabytes / GIGABYTES_PER_WORKER));
}

/**
 * Keeps a pool of workers for as long as `work` takes, which may extract several clips at once. A worker is started when
 * a job would otherwise wait. If one cannot load the models or dies, the whole fails, and no clip is blamed.
 * Extractions under way then never settle, so `work` must let go of what it holds when `ended` aborts.
 */
export async function withExtractor<Result>(
  signal: AbortSignal,
  work: (extract: Extract, ended: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const finished = new AbortController();
  const ended = AbortSignal.any([signal, finished.signal]);
  const waiting: ((api: Remote<ExtractionApi>) => Promise<void>)[] = [];
  const idle: (() => void)[] = [];
  let started = 0;

  async function serve(api: Remote<ExtractionApi>): Promise<void> {
    await api.load(runtimeUrls());
    while (!ended.aborted) await (waiting.shift()?.(api) ?? new Promise<void>((wake) => idle.push(wake)));
  }

  try {
    return await new Promise<Result>((resolve, reject) => {
      signal.throwIfAborted();
      signal.addEventListener("abort", () => reject(signal.reason), { signal: finished.signal });
      const onWorker: OnWorker = (job) =>
        new Promise((resolveJob, rejectJob) => {
          waiting.push((api) => job(api).then(resolveJob, rejectJob));
          if (idle.length > 0) return idle.shift()!();
          if (started++ < extractionPoolSize()) runInWorker(extractionWorker(), serve, ended).catch(reject);
        });
      work((clip, stretch, onProgress) => extractFeatures(onWorker, clip, stretch, onProgress), ended).then(
        resolve,
        reject,
      );
    });
  } finally {
    finished.abort();
  }
}

export function extractionWorker(): Worker {
  return new Worker(new URL("./extraction.worker.ts", import.meta.url), { type: "module" });
}

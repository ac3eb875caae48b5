import { expose } from "comlink";
import type { Runtimes } from "../device/runtimes";
import { type Extraction, extractFeatures } from "./extraction";
import { loadTracker, type Tracker } from "./landmarks";

let tracker: Tracker;

const api = {
  async load(runtimes: Runtimes): Promise<void> {
    tracker = await loadTracker(runtimes);
  },
  extract(
    clip: Blob,
    startMs: number,
    endMs: number,
    onProgress: (share: number) => void,
  ): Promise<Extraction> {
    return extractFeatures(tracker, clip, { startMs, endMs }, onProgress);
  },
};

export type ExtractionApi = typeof api;

expose(api);

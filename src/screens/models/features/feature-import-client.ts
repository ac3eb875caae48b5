import type { Remote } from "comlink";
import { runInWorker } from "../../../device/worker-task";
import type { FeatureImportApi } from "./feature-import.worker";

const ORIGINS = new Map([
  ["openface-1", "OpenFace 1"],
  ["openface-2", "OpenFace 2"],
  ["covarep", "COVAREP"],
  ["table", "Table"],
  ["simulated", "Simulated"],
]);

export function originName(origin: string): string {
  return ORIGINS.get(origin) ?? origin;
}

export function inImporter<Result>(
  task: (api: Remote<FeatureImportApi>) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const worker = new Worker(new URL("./feature-import.worker.ts", import.meta.url), { type: "module" });
  return runInWorker(worker, task, signal);
}

import type { Remote } from "comlink";
import { runInWorker } from "../../device/worker-task";
import type { RosterWorker } from "./roster.worker";

export function inRosterWorker<Result>(
  task: (api: Remote<RosterWorker>) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  return runInWorker(
    new Worker(new URL("./roster.worker.ts", import.meta.url), { type: "module" }),
    task,
    signal,
  );
}

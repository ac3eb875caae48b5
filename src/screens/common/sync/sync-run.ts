import { proxy, type Remote } from "comlink";
import { useSyncExternalStore } from "react";
import { LiveState } from "../../../device/live-state";
import { holdAlone } from "../../../device/locks";
import { runInWorker } from "../../../device/worker-task";
import type { KeptLogin } from "../../../study/records/sync-state";
import { CONNECTING, type SyncStatus } from "../../../sync/status";
import type { SyncWorker } from "../../../sync/sync.worker";

class ShownStatus extends LiveState<SyncStatus> {
  show(status: SyncStatus): void {
    this.update(status);
  }
}

const shown = new ShownStatus(CONNECTING);

/** The open study's status, whichever tab is syncing it. */
export function useSyncStatus(): SyncStatus {
  return useSyncExternalStore(shown.subscribe, () => shown.state);
}

export function inSyncWorker<Result>(
  task: (api: Remote<SyncWorker>) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  return runInWorker(
    new Worker(new URL("../../../sync/sync.worker.ts", import.meta.url), { type: "module" }),
    task,
    signal,
  );
}

/**
 * Syncs until `signal` aborts. One tab does the work and tells the others. The latest tab with a login takes it over,
 * since a tablet freezes the tabs behind it.
 */
export function runSync(study: string, login: KeptLogin | null, signal: AbortSignal): void {
  const name = `cuebook-sync-${study}`;
  const tabs = new BroadcastChannel(name);
  let turn: AbortController | null = null;
  const report = (status: SyncStatus): void => {
    if (signal.aborted || !turn) return;
    shown.show(status);
    tabs.postMessage(status);
  };
  tabs.onmessage = ({ data }: MessageEvent<SyncStatus | "ask">) => {
    if (data === "ask") report(shown.state);
    else if (!turn) shown.show(data);
  };
  signal.addEventListener("abort", () => {
    tabs.close();
    shown.show(CONNECTING);
  });

  holdAlone(name, { signal, steal: login !== null }, (lock) => {
    turn?.abort();
    turn = lock === "held" ? new AbortController() : null;
    if (!turn) return tabs.postMessage("ask");
    const ended = AbortSignal.any([signal, turn.signal]);
    inSyncWorker((api) => {
      for (const change of ["online", "offline"])
        addEventListener(change, () => void api.wake(), { signal: ended });
      return api.run(study, login, proxy(report));
    }, ended).catch((error: Error) => {
      if (!ended.aborted) report({ ...shown.state, activity: { kind: "failed", reason: error.message } });
    });
  });
}

import { LiveState } from "../../../device/live-state";
import { commit } from "../../../store/commit";
import { refreshed } from "../../../store/query-client";
import type { Change } from "../../../study/record-kind";
import { extractionQueueKind } from "../../../study/records/features";
import { estimateRemainingMs } from "../../../ui/task";
import { readMeasurableTrials } from "../../common/video/feature-cache";
import { extractMissing } from "./extraction-run";

interface QueueState {
  isRunning: boolean;
  share: number | null;
  remainingMs: number | null;
  error: Error | null;
}

const IDLE: QueueState = { isRunning: false, share: null, remainingMs: null, error: null };

const queues = new Map<string, ExtractionQueue>();

export function extractionQueue(study: string): ExtractionQueue {
  if (!queues.has(study)) queues.set(study, new ExtractionQueue(study));
  return queues.get(study)!;
}

/** Extracts a whole study. It lives outside React, so it carries on while other screens are open. */
class ExtractionQueue extends LiveState<QueueState> {
  readonly #study: string;
  #running = new AbortController();

  constructor(study: string) {
    super(IDLE);
    this.#study = study;
  }

  /** Does nothing while it is running. */
  start(): void {
    if (this.state.isRunning) return;
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.update({ ...IDLE, isRunning: true });
    this.#run(signal).then(
      () => this.update(IDLE),
      (error: Error) => this.update({ ...IDLE, error: signal.aborted ? null : error }),
    );
  }

  /** Ends the workers, which frees their memory. The clips under way start again on resuming. */
  pause(): void {
    this.#running.abort();
  }

  async #run(signal: AbortSignal): Promise<void> {
    const study = this.#study;
    const store = (changes: Change[]): Promise<void> => commit({ study, author: null }, changes);
    await store([extractionQueueKind.put({ isPaused: false })]);
    let ending = extractionQueueKind.put({ isPaused: true });
    try {
      // Trials that are added meanwhile, or given another face, get a turn too.
      for (let isFirst = true; ; isFirst = false) {
        const trials = await readMeasurableTrials(study);
        const due = trials.filter(({ summary, failure }) => !summary && (isFirst || !failure));
        if (due.length === 0) break;
        const startedMs = performance.now();
        const onProgress = (share: number): void =>
          this.update({ share, remainingMs: estimateRemainingMs(startedMs, share) });
        await extractMissing(due, { study, commit: store, signal, onProgress });
      }
      ending = extractionQueueKind.remove({ isPaused: true });
    } finally {
      await store([ending]);
      await refreshed();
    }
  }
}

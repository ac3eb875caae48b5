import type { EpochLoss } from "../../learn/recipes";
import type { Checkpoint, Journal } from "../../learn/training";
import { commit } from "../../store/commit";
import { readRecord } from "../../store/reads";
import { checkpointKind } from "../../study/records/training-run";

export interface FitProgress {
  name: string;
  losses: EpochLoss[];
  share: number;
}

const STORE_EVERY_MS = 2000;
const REPORT_EVERY_MS = 250;
const NO_STATE = { steps: 0, means: new Float32Array(), squares: new Float32Array() };

/** Keeps one job's checkpoints on this device, and reports each fit's progress. */
export function storedJournal(
  study: string,
  place: readonly string[],
  report: (progress: FitProgress) => void,
): Journal {
  let storedMs = performance.now();
  let reportedMs = 0;
  return {
    read: async (name) => (await readRecord(study, checkpointKind, ...place, name))?.body.state ?? null,
    async write(name, checkpoint, share) {
      const isLast = share === 1;
      if (isLast || performance.now() - storedMs > STORE_EVERY_MS) {
        const state: Checkpoint = isLast
          ? { ...checkpoint, weights: checkpoint.kept, optimiser: NO_STATE }
          : checkpoint;
        await commit({ study, author: null }, [checkpointKind.put({ place: [...place, name], state })]);
        storedMs = performance.now();
      }
      if (isLast || performance.now() - reportedMs > REPORT_EVERY_MS) {
        report({ name, losses: checkpoint.losses, share });
        reportedMs = performance.now();
      }
    },
  };
}

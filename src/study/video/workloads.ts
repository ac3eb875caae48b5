import { group } from "d3-array";
import type { Label } from "../records/label";
import { PASSES } from "./blinding";
import { codersByTrial, dueTrials, type QueueSources } from "./queue";

export interface Workload {
  coder: string;
  primary: number;
  second: number;
  /** Both passes done. */
  finished: number;
}

export interface Workloads {
  coders: Workload[];
  /** Trials that can be coded, and how many of them have no coder or several. */
  trials: number;
  unassigned: number;
  doubled: number;
}

export function workloads(sources: QueueSources, labels: readonly Label[]): Workloads {
  const assigned = codersByTrial(sources.assignments);
  const trials = dueTrials(sources.trials, sources.participants).map(({ id }) => ({
    id,
    coders: assigned.get(id) ?? [],
  }));
  const finished = group(
    labels.filter(({ stage }) => stage === "finished"),
    ({ coder, trial }) => `${coder}/${trial}`,
  );
  const seats = trials.flatMap(({ id, coders }) =>
    coders.map((coder, index) => ({
      coder,
      isPrimary: index === 0,
      isFinished: finished.get(`${coder}/${id}`)?.length === PASSES.length,
    })),
  );
  return {
    coders: [...group(seats, (seat) => seat.coder)].map(([coder, theirs]) => ({
      coder,
      primary: theirs.filter((seat) => seat.isPrimary).length,
      second: theirs.filter((seat) => !seat.isPrimary).length,
      finished: theirs.filter((seat) => seat.isFinished).length,
    })),
    trials: trials.length,
    unassigned: trials.filter(({ coders }) => coders.length === 0).length,
    doubled: trials.filter(({ coders }) => coders.length > 1).length,
  };
}

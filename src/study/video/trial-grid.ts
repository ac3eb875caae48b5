import { group, rollup } from "d3-array";
import { naturalKey } from "../ids";
import { naturalOrder } from "../natural-order";
import { givenForQualification } from "../records/gold";
import type { Label } from "../records/label";
import type { Participant } from "../records/participant";
import type { Trial } from "../records/trial";
import { PASSES } from "./blinding";
import { codersByTrial, type QueueSources } from "./queue";

export const CELL_STATUSES = ["coded", "begun", "uncoded", "missing", "repeated", "excluded"] as const;

export type CellStatus = (typeof CELL_STATUSES)[number];

export interface GridRow extends Pick<Participant, "id" | "code" | "consent"> {
  /** By column. Sparse, because a study whose trials all have different names would otherwise be quadratic. */
  cells: Map<number, { status: CellStatus; trials: string[] }>;
  /** How many expected trials they have no record of. */
  absent: number;
}

/** Status only: nothing in it tells a coder what a trial holds. */
export interface TrialGrid {
  /** `isExpected`: at least half of the participants have this trial, so the others are missing it. */
  columns: { name: string; isExpected: boolean }[];
  rows: GridRow[];
  counts: Record<CellStatus, number>;
  exclusions: { reason: string; trials: number }[];
}

export function trialGrid(sources: QueueSources, labels: readonly Label[]): TrialGrid {
  const { participants, trials } = sources;
  const trialsOf = group(
    trials,
    (trial) => trial.participant,
    (trial) => naturalKey(trial.name),
  );
  const named = [...group(trials, (trial) => naturalKey(trial.name))].sort(([a], [b]) => naturalOrder(a, b));
  const columnOf = new Map(named.map(([key], index) => [key, index]));
  const columns = named.map(([key, alike]) => ({
    name: alike[0]?.name ?? key,
    isExpected: new Set(alike.map((trial) => trial.participant)).size * 2 >= trialsOf.size,
  }));
  const progressOf = trialProgress(sources, labels);
  const expected = columns.filter((column) => column.isExpected).length;
  const counts = { coded: 0, begun: 0, uncoded: 0, missing: 0, repeated: 0, excluded: 0 };

  const rows = participants
    .toSorted((a, b) => naturalOrder(a.code, b.code))
    .map(({ id, code, consent }): GridRow => {
      const cells: GridRow["cells"] = new Map();
      let absent = expected;
      for (const [key, alike] of trialsOf.get(id) ?? []) {
        const column = columnOf.get(key) ?? 0;
        const status = consent === "none" ? "excluded" : cellStatus(alike, progressOf);
        cells.set(column, { status, trials: alike.map((trial) => trial.id) });
        counts[status]++;
        if (columns[column]?.isExpected) absent--;
      }
      counts.missing += absent;
      return { id, code, consent, cells, absent };
    });

  const refusing = new Set(participants.filter(({ consent }) => consent === "none").map(({ id }) => id));
  const reasons = trials.flatMap((trial) =>
    refusing.has(trial.participant) ? "No consent" : (trial.exclusion ?? []),
  );
  const exclusions = [
    ...rollup(
      reasons,
      (same) => same.length,
      (reason) => reason,
    ),
  ]
    .map(([reason, count]) => ({ reason, trials: count }))
    .sort((a, b) => b.trials - a.trials);
  return { columns, rows, counts, exclusions };
}

/** Null where the participant has no such trial and is not expected to. */
export function statusAt(grid: TrialGrid, row: GridRow, column: number): CellStatus | null {
  return row.cells.get(column)?.status ?? (grid.columns[column]?.isExpected ? "missing" : null);
}

export function hasStatus(row: GridRow, status: CellStatus): boolean {
  return (
    (status === "missing" && row.absent > 0) || [...row.cells.values()].some((cell) => cell.status === status)
  );
}

function cellStatus(alike: readonly Trial[], progressOf: (trial: string) => CellStatus): CellStatus {
  const [only, ...repeats] = alike.filter((trial) => trial.exclusion === null);
  if (!only) return "excluded";
  if (repeats.length > 0) return "repeated";
  const progress = progressOf(only.id);
  // Labels that were imported or simulated need no video.
  return only.footage || progress === "coded" ? progress : "missing";
}

/** A trial is coded once each of its coders, or anyone if it has none, has finished both passes. */
function trialProgress(
  { assignments, gold }: QueueSources,
  labels: readonly Label[],
): (trial: string) => CellStatus {
  const assigned = codersByTrial(assignments);
  const isQualifying = givenForQualification(gold);
  const labelsOf = group(
    labels.filter((label) => !isQualifying(label)),
    (label) => label.trial,
  );
  return (trial) => {
    const own = labelsOf.get(trial);
    if (!own) return "uncoded";
    const hasFinished = (coder: string): boolean =>
      own.filter((label) => label.coder === coder && label.stage === "finished").length === PASSES.length;
    const isCoded = assigned.get(trial)?.every(hasFinished) ?? own.some((label) => hasFinished(label.coder));
    return isCoded ? "coded" : "begun";
  };
}

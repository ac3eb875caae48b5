import { dequal } from "dequal/lite";
import type { Observation } from "../records/observation";
import type { Dimension, Scheme } from "../records/scheme";

export type ObservationEdit = Pick<Observation, "participant" | "codes" | "note">;

export function codeIn(codes: Observation["codes"], dimension: Pick<Dimension, "id">): string | null {
  return Object.hasOwn(codes, dimension.id) ? (codes[dimension.id] ?? null) : null;
}

export function isComplete(codes: Observation["codes"], scheme: Scheme): boolean {
  return scheme.dimensions.every((dimension) => codeIn(codes, dimension) !== null);
}

export function hasCodes(row: Pick<Observation, "codes"> | undefined): boolean {
  return row !== undefined && Object.keys(row.codes).length > 0;
}

/**
 * Changes a row and keeps its times. While its lesson runs, that is a correction. Once the row has stood at the end
 * of the lesson, its observer may have seen a partner's codes, so the first change also keeps what stood.
 */
export function editObservation(
  row: Observation,
  edit: ObservationEdit,
  { scheme, isFinal }: { scheme: Scheme; isFinal: boolean },
): Observation {
  const { participant, codes, note } = edit;
  if (participant === row.participant && dequal(codes, row.codes)) return { ...row, note };
  const original = row.original ?? (isFinal ? { participant: row.participant, codes: row.codes } : null);
  return { ...row, participant, codes, note, original, outcome: outcomeWith(row, codes, scheme) };
}

function outcomeWith(row: Observation, codes: Observation["codes"], scheme: Scheme): Observation["outcome"] {
  // An imported row can be complete without every dimension of the scheme.
  const keepsAll = hasCodes(row) && Object.keys(row.codes).every((id) => codeIn(codes, { id }) !== null);
  if (isComplete(codes, scheme) || (row.outcome === "coded" && keepsAll)) return "coded";
  if (hasCodes({ codes })) return row.outcome === "screen-off" ? "screen-off" : "timed-out";
  return row.outcome === "coded" ? "skipped" : row.outcome;
}

import { sum } from "d3-array";
import type { Assignment } from "../records/assignment";
import type { Suggestion } from "../records/suggestion";

export interface AssistanceSources {
  assignments: readonly Assignment[];
  /** Gold tasks and gold answers. */
  gold: readonly { trial: string }[];
  /** Drafts too. */
  labels: readonly { trial: string; coder: string }[];
}

/**
 * The trials on which no suggestion may be made or shown, because they test a coder: gold trials, those assigned
 * twice, and those that anyone but `coder` has begun.
 */
export function unassistable(
  { assignments, gold, labels }: AssistanceSources,
  coder: string | null,
): Set<string> {
  const doubled = assignments.flatMap(({ trials }) => trials.filter(({ coders }) => coders.length > 1));
  const begun = labels.filter((label) => label.coder !== coder);
  return new Set([...doubled, ...gold, ...begun].map(({ trial }) => trial));
}

/** The entropy of the label, in bits. It is highest where the model finds every level as likely. */
export function doubtOf({ levels }: Suggestion): number {
  return -sum(levels, ({ probability }) => probability && probability * Math.log2(probability));
}

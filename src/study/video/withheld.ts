import type { Assignment } from "../records/assignment";
import type { Coder } from "../records/coder";
import type { GoldTask } from "../records/gold";
import type { Label } from "../records/label";
import type { Look } from "../records/look";
import type { Trial } from "../records/trial";
import { Blinding } from "./blinding";
import { codersByTrial } from "./queue";

export type Viewer = Pick<Coder, "id" | "role">;
export type WithheldTrial = Pick<Trial, "id" | "participant">;

export interface WithholdingSources {
  trials: readonly Trial[];
  labels: readonly Label[];
  looks: readonly Look[];
  assignments: readonly Assignment[];
  gold: readonly GoldTask[];
}

/**
 * The coded trials that stay out of any figure shown to `viewer`: in a small study, a count gives labels away.
 * A coder's figures lack every trial that is not open to them. A lead's lack only those that another has coded and
 * they have yet to, which is all of the rest once they have begun coding in a study that has no assignment.
 */
export function withheldFrom(viewer: Viewer, sources: WithholdingSources): Set<string> {
  const { trials, labels, looks, assignments, gold } = sources;
  const blinding = new Blinding(viewer.id, labels, looks);
  const closed = labels.filter(({ stage, trial }) => stage === "finished" && !blinding.isOpen(trial));
  if (viewer.role !== "lead") return new Set(closed.map(({ trial }) => trial));

  const theirs = new Set(
    [...labels, ...gold].filter(({ coder }) => coder === viewer.id).map(({ trial }) => trial),
  );
  const assigned = codersByTrial(assignments);
  const codesAll = assignments.length === 0 && theirs.size > 0;
  const filmed = new Set(trials.filter(({ footage }) => footage).map(({ id }) => id));
  const isAhead = (trial: string): boolean =>
    codesAll || theirs.has(trial) || Boolean(assigned.get(trial)?.includes(viewer.id));
  const byOthers = closed.filter(({ coder }) => coder !== viewer.id).map(({ trial }) => trial);
  return new Set(byOthers.filter((trial) => filmed.has(trial) && isAhead(trial)));
}

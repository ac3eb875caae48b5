import type { Assignment } from "./records/assignment";
import type { GoldTask } from "./records/gold";
import type { Participant } from "./records/participant";
import type { Footage, Trial } from "./records/trial";
import { shuffled } from "./shuffle";

export type CodableTrial = Trial & { footage: Footage };

export interface QueueSources {
  study: string;
  trials: readonly Trial[];
  participants: readonly Participant[];
  assignments: readonly Assignment[];
  /** The `goldTaskKind` records: trials that a coder gets first, whatever the assignment. */
  gold: readonly GoldTask[];
}

/** A coder's trials, gold ones first, in an order seeded by study and coder. Until an assignment is made, every trial. */
export function queueOf(coder: string, sources: QueueSources): CodableTrial[] {
  const coders = codersByTrial(sources.assignments);
  const gold = new Set(sources.gold.filter((task) => task.coder === coder).map((task) => task.trial));
  const theirs = codableTrials(sources.trials, sources.participants).filter(
    ({ id }) => sources.assignments.length === 0 || gold.has(id) || coders.get(id)?.includes(coder),
  );
  const order = shuffled(theirs, `${sources.study}/${coder}`);
  return order.toSorted((a, b) => Number(gold.has(b.id)) - Number(gold.has(a.id)));
}

/** The trials that have footage, are not excluded, and show a participant who may be observed. */
export function codableTrials(
  trials: readonly Trial[],
  participants: readonly Participant[],
): CodableTrial[] {
  const consenting = new Set(participants.filter(({ consent }) => consent !== "none").map(({ id }) => id));
  return trials.filter(
    (trial): trial is CodableTrial =>
      trial.footage !== null && trial.exclusion === null && consenting.has(trial.participant),
  );
}

/** Each assigned trial's coders. The first is its primary coder. */
export function codersByTrial(assignments: readonly Assignment[]): Map<string, string[]> {
  return new Map(assignments.flatMap(({ trials }) => trials.map(({ trial, coders }) => [trial, coders])));
}

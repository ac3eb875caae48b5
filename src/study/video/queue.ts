import { repeatedTakes } from "../dot-task/takes";
import type { Assignment } from "../records/assignment";
import type { GoldTask } from "../records/gold";
import type { Participant } from "../records/participant";
import type { Suggestion } from "../records/suggestion";
import type { Footage, Trial } from "../records/trial";
import { shuffled } from "../shuffle";
import { doubtOf, unassistable } from "./assistance";

export type CodableTrial = Trial & { footage: Footage };

export interface QueueSources {
  study: string;
  trials: readonly Trial[];
  participants: readonly Participant[];
  assignments: readonly Assignment[];
  /** The `goldTaskKind` records: trials that a coder gets first, whatever the assignment. */
  gold: readonly GoldTask[];
  /** While assisted coding is on. */
  suggestions?: readonly Suggestion[];
}

/**
 * A coder's trials in an order seeded by study and coder, but gold ones first and then those with suggestions, by
 * the model's doubt. Until an assignment is made, every trial.
 */
export function queueOf(coder: string, sources: QueueSources): CodableTrial[] {
  const coders = codersByTrial(sources.assignments);
  const gold = new Set(sources.gold.filter((task) => task.coder === coder).map((task) => task.trial));
  const isForAll = sources.assignments.length === 0;
  const isAssigned = (id: string): boolean => isForAll || Boolean(coders.get(id)?.includes(coder));
  // An old work package can leave a take behind that the study has dropped since. It must displace no other.
  const repeats = repeatedTakes(sources.trials.filter(({ id }) => isForAll || coders.has(id)));
  const theirs = codableTrials(sources.trials, sources.participants).filter(
    ({ id }) => gold.has(id) || (isAssigned(id) && !repeats.has(id)),
  );
  const order = shuffled(theirs, `${sources.study}/${coder}`);
  const barred = unassistable({ ...sources, labels: [] }, null);
  const doubts = new Map(
    sources.suggestions?.filter(({ trial }) => !barred.has(trial)).map((each) => [each.trial, doubtOf(each)]),
  );
  const urgency = ({ id }: CodableTrial): number =>
    gold.has(id) ? Number.MAX_VALUE : (doubts.get(id) ?? -1);
  return order.toSorted((a, b) => urgency(b) - urgency(a));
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

/** The codable trials whose labels would count, which the dot task's repeats are not. */
export function dueTrials(trials: readonly Trial[], participants: readonly Participant[]): CodableTrial[] {
  const repeats = repeatedTakes(trials);
  return codableTrials(trials, participants).filter(({ id }) => !repeats.has(id));
}

/** Each assigned trial's coders. The first is its primary coder. */
export function codersByTrial(assignments: readonly Assignment[]): Map<string, string[]> {
  return new Map(assignments.flatMap(({ trials }) => trials.map(({ trial, coders }) => [trial, coders])));
}

import { type Condition, type ConditionAssignment, CONDITIONS } from "../records/dot-task";
import type { Trial } from "../records/trial";
import { seededRandom } from "./seeded-random";
import { isTaskTake } from "./takes";

/**
 * The participant's own condition if they have one, else the one with fewer participants, else a seeded toss.
 * Counting, unlike a list drawn in advance, also evens out withdrawals and children run on other devices.
 */
export function assignCondition(
  participant: string,
  assigned: readonly ConditionAssignment[],
  seed: number,
): ConditionAssignment {
  const own = assigned.find((each) => each.participant === participant);
  if (own) return own;
  const [easy, hard] = CONDITIONS;
  const lead = assigned.filter(({ condition }) => condition === easy).length * 2 - assigned.length;
  const isEasy = lead === 0 ? seededRandom("condition", seed, participant)() < 0.5 : lead < 0;
  return { participant, condition: isEasy ? easy : hard, seed };
}

/**
 * How many children are in each condition, among those with a trial that is open to the viewer. A count of the others
 * would give a condition away: the first child's at once, and any later one's as the count goes up.
 */
export function conditionCounts(
  assigned: readonly ConditionAssignment[],
  openTrials: readonly Trial[],
): { counts: [Condition, number][]; hidden: number } {
  const known = new Set(openTrials.filter(isTaskTake).map(({ participant }) => participant));
  const shown = assigned.filter(({ participant }) => known.has(participant));
  return {
    counts: CONDITIONS.map((name) => [name, shown.filter(({ condition }) => condition === name).length]),
    hidden: assigned.length - shown.length,
  };
}

import { type ConditionAssignment, CONDITIONS } from "../records/dot-task";
import { seededRandom } from "./seeded-random";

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

import { seededRandom, shuffled } from "./random";

export type Split<Item> = Record<"training" | "validation" | "test", Item[]>;

/** Two to learn from, so that a model cannot get by on one face, and one to test on. */
export const FEWEST_PARTICIPANTS = 3;

const VALIDATION_SHARE = 0.1;
const TEST_SHARE = 0.15;

/**
 * 75/10/15 by participant, so that nobody is tested on who was trained on. The test set has at least one
 * participant, and under five there is no validation set. The items' order does not change who goes where.
 */
export function splitByParticipant<Item extends { participant: string }>(
  items: readonly Item[],
  seed: number,
): Split<Item> {
  const everyone = [...new Set(items.map(({ participant }) => participant))].sort();
  if (everyone.length < FEWEST_PARTICIPANTS) {
    throw new Error(
      `A split needs at least ${FEWEST_PARTICIPANTS} participants, two to learn from and one to test on. ` +
        `These data have ${everyone.length}.`,
    );
  }
  const training = shuffled(everyone, seededRandom(seed));
  const test = training.splice(0, Math.max(1, Math.round(TEST_SHARE * everyone.length)));
  const validation = training.splice(0, Math.round(VALIDATION_SHARE * everyone.length));
  const itemsOf = (participants: string[]): Item[] => {
    const chosen = new Set(participants);
    return items.filter(({ participant }) => chosen.has(participant));
  };
  return { training: itemsOf(training), validation: itemsOf(validation), test: itemsOf(test) };
}

export function mapSplit<Item, Result>(
  split: Split<Item>,
  convert: (items: Item[], set: keyof Split<Item>) => Result,
): Record<keyof Split<Item>, Result> {
  return {
    training: convert(split.training, "training"),
    validation: convert(split.validation, "validation"),
    test: convert(split.test, "test"),
  };
}

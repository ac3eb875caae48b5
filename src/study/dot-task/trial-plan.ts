import { range, shuffler, sort } from "d3-array";
import type { Condition, DotPair, DotTaskSettings } from "../records/dot-task";
import { seededRandom } from "./seeded-random";
import { pairName } from "./settings";

export const SIDES = ["left", "right"] as const;

export type Side = (typeof SIDES)[number];

export interface PlannedTrial {
  pair: DotPair;
  moreSide: Side;
  /** Whether the side with more dots also has the greater total area. */
  isCongruent: boolean;
  /** Seeds its dots. */
  seed: string;
}

export interface Answer {
  side: Side;
  /** From when the dots went. */
  responseMs: number;
}

const PRACTICE_PAIR = { more: 9, fewer: 3 };
/** A longer run on one side would reward a child who always taps there. */
export const LONGEST_RUN = 3;

/** In blocks of one pair, from the widest ratio to the closest. Hard-First is the very same trials in reverse. */
export function testTrials(
  settings: DotTaskSettings,
  participant: string,
  condition: Condition,
): PlannedTrial[] {
  const pairs = sort(
    settings.pairs,
    ({ more, fewer }) => fewer / more,
    ({ more }) => more,
  );
  const trials = blocksOf(pairs, settings.repeats, `test/${settings.seed}/${participant}`);
  return condition === "Easy-First" ? trials : trials.toReversed();
}

export function practiceTrials(settings: DotTaskSettings, participant: string): PlannedTrial[] {
  return blocksOf([PRACTICE_PAIR], settings.practiceTrials, `practice/${settings.seed}/${participant}`);
}

/** The trial's columns, under names that Analyse recognises. `order` counts from 1. */
export function trialAttributes(
  trial: PlannedTrial,
  shown: Pick<DotTaskSettings, "feedback"> & {
    condition: Condition;
    order: number;
    displayMs: number | null;
    lostPictureMs: number;
    answer: Answer | null;
  },
): Record<string, string> {
  const { condition, order, feedback, displayMs, lostPictureMs, answer } = shown;
  return {
    condition,
    order: String(order),
    ...plannedAttributes(trial),
    feedback_kind: feedback,
    lost_picture_ms: lostPictureMs.toFixed(),
    ...(displayMs !== null && { display_ms: displayMs.toFixed() }),
    ...(answer && {
      answer: answer.side,
      correct: answer.side === trial.moreSide ? "yes" : "no",
      response_ms: answer.responseMs.toFixed(),
    }),
  };
}

/** Whether these are the columns of that trial. */
export function isShownIn(trial: PlannedTrial | undefined, attributes: Record<string, string>): boolean {
  if (!trial) return false;
  return Object.entries(plannedAttributes(trial)).every(([name, value]) => attributes[name] === value);
}

function plannedAttributes({ pair, moreSide, isCongruent }: PlannedTrial): Record<string, string> {
  return {
    dots: pairName(pair),
    ratio: (pair.more / pair.fewer).toFixed(2),
    congruence: isCongruent ? "congruent" : "incongruent",
    more_side: moreSide,
  };
}

/**
 * Deals side and congruence round a cycle of their four combinations, which balances each within a block and all four
 * overall, then shuffles each block.
 */
function blocksOf(pairs: readonly DotPair[], repeats: number, seed: string): PlannedTrial[] {
  const random = seededRandom(seed);
  const [sideTurn, areaTurn] = [Number(random() < 0.5), Number(random() < 0.5)];
  const trials: PlannedTrial[] = [];
  for (const pair of pairs) {
    const block = range(trials.length, trials.length + repeats).map((index) => ({
      pair,
      moreSide: SIDES[(Math.ceil(index / 2) + sideTurn) % 2]!,
      isCongruent: (index + areaTurn) % 2 === 0,
      seed: `${seed}/${index}`,
    }));
    do shuffler(random)(block);
    while (hasLongRun([...trials.slice(-LONGEST_RUN), ...block]));
    trials.push(...block);
  }
  return trials;
}

function hasLongRun(trials: readonly PlannedTrial[]): boolean {
  const sides = trials.map(({ moreSide }) => moreSide).join("");
  return SIDES.some((side) => sides.includes(side.repeat(LONGEST_RUN + 1)));
}

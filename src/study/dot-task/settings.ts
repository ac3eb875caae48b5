import type { DotPair, DotTaskSettings } from "../records/dot-task";

export const DEFAULT_SETTINGS: Required<DotTaskSettings> = {
  pairs: readPairs("10:5, 9:6, 10:8, 14:12, 8:7, 10:9"),
  repeats: 5,
  practiceTrials: 4,
  gapMs: 1000,
  displayMs: 2500,
  afterAnswerMs: 1500,
  // A hand that passes the lens takes less.
  spoilingMs: 1000,
  feedback: "right-or-wrong",
  seed: 1,
};

/** Within these, any array fits its panel with every dot large enough to see. */
export const MOST_DOTS = 40;
export const WIDEST_RATIO = 4;
export const MOST_TRIALS = 200;

export const NUMBER_SETTINGS = {
  repeats: { label: "Trials of each pair", least: 1, most: 20 },
  practiceTrials: { label: "Practice trials", least: 0, most: 20 },
  displayMs: { label: "Dots shown for (ms)", least: 100, most: 10_000 },
  gapMs: { label: "Gap before the dots (ms)", least: 200, most: 10_000 },
  afterAnswerMs: { label: "Time after the answer (ms)", least: 600, most: 10_000 },
  spoilingMs: { label: "Lost picture limit (ms)", least: 500, most: 10_000 },
  seed: { label: "Seed", least: 0, most: 999_999_999 },
} as const;

export type NumberSetting = keyof typeof NUMBER_SETTINGS;

/** Settings that were stored before there was such a number have its default. */
export function numberIn(settings: DotTaskSettings, key: NumberSetting): number {
  return settings[key] ?? DEFAULT_SETTINGS[key];
}

/** Throws the reason why the task cannot be run with these settings, if there is one. */
export function checkSettings(settings: DotTaskSettings): void {
  for (const [key, { label, least, most }] of Object.entries(NUMBER_SETTINGS)) {
    const value = numberIn(settings, key as NumberSetting);
    if (!Number.isInteger(value) || value < least || value > most)
      throw new Error(`“${label}” must be a whole number from ${least} to ${most.toLocaleString("en")}.`);
  }
  const names = settings.pairs.map(pairName);
  if (names.length === 0) throw new Error("Give at least one pair, such as 10:5.");
  for (const [index, { more, fewer }] of settings.pairs.entries()) {
    const name = names[index]!;
    if (more <= fewer) throw new Error(`In ${name} neither side has more dots.`);
    if (fewer < 1) throw new Error(`In ${name} one side has no dots.`);
    if (more > MOST_DOTS) throw new Error(`${name} does not fit: a side holds at most ${MOST_DOTS} dots.`);
    if (more > fewer * WIDEST_RATIO)
      throw new Error(
        `${name} is wider than ${WIDEST_RATIO}:1, so its incongruent dots would be too small to see.`,
      );
    if (names.indexOf(name) < index) throw new Error(`${name} is listed twice.`);
  }
  if (testTrialCount(settings) > MOST_TRIALS)
    throw new Error(`That makes ${testTrialCount(settings)} trials, and the limit is ${MOST_TRIALS}.`);
}

export function testTrialCount({ pairs, repeats }: DotTaskSettings): number {
  return pairs.length * repeats;
}

export function pairName({ more, fewer }: DotPair): string {
  return `${more}:${fewer}`;
}

/** From text such as "10:5, 6 : 9; 8 vs 7". */
export function readPairs(text: string): DotPair[] {
  const entries = text.replaceAll(/\s*(:|\/|vs?\.?)\s*/gi, ":").split(/[\s,;]+/);
  return entries.filter(Boolean).map((entry) => {
    if (!/^\d+:\d+$/.test(entry))
      throw new Error(`“${entry}” is not a pair. Write two counts, such as 10:5.`);
    const counts = entry.split(":").map(Number);
    return { more: Math.max(...counts), fewer: Math.min(...counts) };
  });
}

import { group, pairs, range, sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { columnFor, meaningOf } from "../analysis/column-meanings";
import { isPrivateColumn } from "../private-columns";
import type { AnalysisColumns } from "../records/analysis-columns";
import { type ConditionAssignment, CONDITIONS } from "../records/dot-task";
import { assignCondition } from "./condition";
import { type Dot, DOT_GAP, dotArrays, PANEL_MARGIN } from "./dot-arrays";
import {
  checkSettings,
  DEFAULT_SETTINGS,
  MOST_DOTS,
  MOST_TRIALS,
  pairName,
  readPairs,
  WIDEST_RATIO,
} from "./settings";
import {
  LONGEST_RUN,
  type PlannedTrial,
  practiceTrials,
  SIDES,
  testTrials,
  trialAttributes,
} from "./trial-plan";

const anyPair = fc
  .integer({ min: 2, max: MOST_DOTS })
  .chain((more) =>
    fc.integer({ min: Math.ceil(more / WIDEST_RATIO), max: more - 1 }).map((fewer) => ({ more, fewer })),
  );
const anySettings = fc
  .record({
    pairs: fc.uniqueArray(anyPair, { minLength: 1, maxLength: 30, selector: pairName }),
    repeats: fc.integer({ min: 1, max: 20 }),
    practiceTrials: fc.integer({ min: 0, max: 20 }),
    seed: fc.nat(999_999_999),
  })
  .filter((drawn) => drawn.pairs.length * drawn.repeats <= MOST_TRIALS)
  .map((drawn) => ({ ...DEFAULT_SETTINGS, ...drawn }));
const anyTrial = fc.record({
  pair: anyPair,
  moreSide: fc.constantFrom(...SIDES),
  isCongruent: fc.boolean(),
  seed: fc.string(),
});

const area = (dots: Dot[]) => sum(dots, ({ radius }) => Math.PI * radius ** 2);
const isLeft = ({ moreSide }: PlannedTrial) => moreSide === "left";
const isCongruent = (trial: PlannedTrial) => trial.isCongruent;
const imbalance = <Item>(items: Item[], isOne: (item: Item) => boolean) =>
  Math.abs(2 * items.filter(isOne).length - items.length);

test("by default a child sees 30 trials: 15 congruent in drawn area, and 15 with more on the left", () => {
  fc.assert(
    fc.property(fc.string(), fc.constantFrom(...CONDITIONS), (child, condition) => {
      const drawn = testTrials(DEFAULT_SETTINGS, child, condition).map((trial) => dotArrays(trial));
      const leftHasMore = drawn.map(({ left, right }) => left.length > right.length);
      expect(drawn).toHaveLength(30);
      expect(leftHasMore.filter(Boolean)).toHaveLength(15);
      expect(
        drawn.filter(({ left, right }, index) => area(left) > area(right) === leftHasMore[index]),
      ).toHaveLength(15);
    }),
  );
  const order = new Set(testTrials(DEFAULT_SETTINGS, "p1", "Easy-First").map(({ pair }) => pairName(pair)));
  expect([...order]).toEqual(["10:5", "9:6", "10:8", "14:12", "8:7", "10:9"]);
});

test("Easy-First never gets easier, has each pair its number of times, and is Hard-First reversed", () => {
  fc.assert(
    fc.property(anySettings, fc.string(), (settings, child) => {
      checkSettings(settings);
      const trials = testTrials(settings, child, "Easy-First");
      expect(pairs(trials).every(([a, b]) => a.pair.more * b.pair.fewer >= b.pair.more * a.pair.fewer)).toBe(
        true,
      );
      expect(trials.map(({ pair }) => pairName(pair)).sort()).toEqual(
        settings.pairs.flatMap((pair) => range(settings.repeats).map(() => pairName(pair))).sort(),
      );
      expect(testTrials(settings, child, "Hard-First")).toEqual(trials.toReversed());
    }),
  );
});

test("side and congruence are balanced overall, within each pair and against each other, with no long run", () => {
  fc.assert(
    fc.property(anySettings, fc.string(), (settings, child) => {
      const practice = practiceTrials(settings, child);
      expect(practice).toHaveLength(settings.practiceTrials);
      for (const trials of [testTrials(settings, child, "Easy-First"), practice]) {
        for (const some of [trials, ...group(trials, ({ pair }) => pairName(pair)).values()]) {
          expect(Math.max(imbalance(some, isLeft), imbalance(some, isCongruent))).toBeLessThanOrEqual(1);
        }
        for (const alike of group(trials, isCongruent).values())
          expect(imbalance(alike, isLeft)).toBeLessThanOrEqual(1);
        expect(trials.map((trial) => Number(isLeft(trial))).join("")).not.toMatch(
          new RegExp(`(.)\\1{${LONGEST_RUN}}`),
        );
      }
    }),
  );
});

test("arrays have their counts and areas, and their dots are visible, apart and inside the panel", () => {
  const extremes = readPairs("2:1, 4:1, 8:2, 40:10, 40:39").flatMap((pair) =>
    [true, false].map((congruent): [PlannedTrial] => [
      { pair, moreSide: "left", isCongruent: congruent, seed: "" },
    ]),
  );
  fc.assert(
    fc.property(anyTrial, (trial: PlannedTrial) => {
      const { left, right } = dotArrays(trial);
      const [more, fewer] = isLeft(trial) ? [left, right] : [right, left];
      expect({ more: more.length, fewer: fewer.length }).toEqual(trial.pair);
      expect(area(more) / area(fewer)).toBeCloseTo(
        (more.length / fewer.length) ** (trial.isCongruent ? 1 : -1),
        9,
      );
      for (const dots of [left, right]) {
        const gaps = dots.flatMap((a, index) =>
          dots.slice(0, index).map((b) => Math.hypot(a.x - b.x, a.y - b.y) - a.radius - b.radius),
        );
        expect(Math.min(...gaps)).toBeGreaterThan(DOT_GAP * 0.999);
        expect(
          Math.min(...dots.map(({ x, y, radius }) => Math.min(x, y, 1 - x, 1 - y) - radius)),
        ).toBeGreaterThan(PANEL_MARGIN * 0.999);
        expect(Math.min(...dots.map(({ radius }) => radius))).toBeGreaterThan(0.012);
      }
      expect(dotArrays(trial)).toEqual({ left, right });
      expect(dotArrays(trial, 1).left).not.toEqual(left);
    }),
    { numRuns: 500, examples: extremes },
  );
});

test("conditions stay balanced as children come, come back and withdraw", () => {
  const step = fc.record({ child: fc.nat(30).map(String), withdraws: fc.nat(5).map((roll) => roll === 0) });
  const gap = (assigned: ConditionAssignment[]) =>
    imbalance(assigned, ({ condition }) => condition === "Easy-First");
  fc.assert(
    fc.property(fc.array(step, { size: "large" }), fc.nat(), (steps, seed) => {
      let assigned: ConditionAssignment[] = [];
      for (const { child, withdraws } of steps) {
        const own = assigned.find(({ participant }) => participant === child);
        const given = assignCondition(child, assigned, seed);
        if (own) expect(given).toEqual(own);
        else expect(gap([...assigned, given])).toBe(Math.abs(gap(assigned) - 1));
        assigned = [...assigned.filter((each) => each !== own), ...(withdraws ? [] : [given])];
      }
    }),
  );
});

test("a tie is a fair toss that follows from the seed", () => {
  const tosses = () => range(1000).map((seed) => assignCondition("p1", [], seed).condition);
  expect(imbalance(tosses(), (condition) => condition === "Easy-First")).toBeLessThan(100);
  expect(tosses()).toEqual(tosses());
});

test.each([
  [{ pairs: [] }, "at least one pair"],
  [{ pairs: readPairs("7:7") }, "neither side has more"],
  [{ pairs: readPairs("3:0") }, "one side has no dots"],
  [{ pairs: readPairs("41:40") }, "at most 40 dots"],
  [{ pairs: readPairs("9:2") }, "wider than 4:1"],
  [{ pairs: readPairs("10:5 5:10") }, "listed twice"],
  [{ pairs: range(11).map((index) => ({ more: index + 2, fewer: index + 1 })), repeats: 20 }, "220 trials"],
  [{ displayMs: 2.5 }, "from 100 to 10,000"],
  [{ repeats: NaN }, "Trials of each pair"],
])("impossible settings are refused with the reason: %j", (change, reason) => {
  expect(() => checkSettings({ ...DEFAULT_SETTINGS, ...change })).toThrow(reason);
});

test("pairs are read as people type them", () => {
  expect(readPairs(" 10 : 5;6/9,\n8 vs. 7 ,").map(pairName)).toEqual(["10:5", "9:6", "8:7"]);
  expect(() => readPairs("10:5, 1.5")).toThrow("“1.5” is not a pair");
});

test("Analyse finds the trials' columns by itself, and exports keep them", () => {
  const rows = testTrials(DEFAULT_SETTINGS, "p1", "Easy-First").map((trial, index) =>
    trialAttributes(trial, {
      condition: "Easy-First",
      order: index + 1,
      feedback: "neutral",
      displayMs: 2500,
      lostPictureMs: 0,
      answer: { side: "left", responseMs: 700 },
    }),
  );
  const columns = Object.keys(rows[0]!)
    .sort()
    .map((name) => ({ id: name, name, values: rows.map((row) => row[name]!) }));
  const choices = { picked: {}, isReversed: false, ageUnit: null } as AnalysisColumns;
  const found = (["condition", "difficulty", "correctness", "order"] as const).map((role) =>
    columnFor(role, columns, choices)!,
  );
  expect(found.map(({ name }) => name)).toEqual(["condition", "ratio", "correct", "order"]);
  expect(meaningOf("difficulty", found[1]!, choices).assumed).toContain("Hard: 1.17, 1.14, 1.11.");
  expect(columns.filter(({ name, values }) => isPrivateColumn(name, values))).toEqual([]);
});

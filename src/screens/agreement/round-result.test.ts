import { expect, test } from "vitest";
import { lessonBy, rowsOf, stored } from "../../../scripts/simulated-coding";
import { roundsOf } from "../../study/agreement/rounds";
import { DEFAULT_SCHEME } from "../../study/classroom/scheme-presets";
import { type AgreementSettings, DEFAULT_AGREEMENT_SETTINGS } from "../../study/records/agreement-settings";
import type { Observation } from "../../study/records/observation";
import { newParticipant } from "../../study/records/participant";
import { judgeRounds } from "./round-result";
import { kappaText } from "./round-wording";

const [a, b] = [lessonBy("a"), lessonBy("b")] as const;
const AFFECT_ONLY = { version: 1, dimensions: DEFAULT_SCHEME.dimensions.slice(0, 1) };

/** Rows from counts of each pair of affect codes. */
function affect(...cells: [string, string, number][]) {
  const pairs = cells.flatMap(([first, second, count]) =>
    Array.from({ length: count }, () => [first, second]),
  );
  return [a, b].flatMap((lesson, side) =>
    rowsOf(
      lesson,
      pairs.map((pair) => ({ affect: pair[side]! })),
    ),
  );
}

function judge(
  rows: Observation[],
  settings: Partial<AgreementSettings> = {},
  lessons = [a, b],
  scheme = AFFECT_ONLY,
) {
  const sources = {
    participants: stored(["s1", "s2", "s3", "s4", "s5", "s6"].map(newParticipant)),
    observations: stored(rows),
    schemes: [scheme],
    settings: { ...DEFAULT_AGREEMENT_SETTINGS, ...settings },
  };
  return judgeRounds(roundsOf(lessons), sources, "a")[0]!;
}

/** 80% agreement where chance gives 50%: kappa is 0.6 on 60 pairs. */
const ON_THE_LINE: [string, string, number][] = [
  ["bored", "bored", 24],
  ["confused", "confused", 24],
  ["bored", "confused", 6],
  ["confused", "bored", 6],
];

test("a kappa of exactly the criterion, on exactly the minimum of pairs, meets it", () => {
  const verdict = (settings: Partial<AgreementSettings>) =>
    judge(affect(...ON_THE_LINE), settings).pairs[0]?.verdict;
  expect([verdict({}), verdict({ criterion: 0.61 }), verdict({ minimumPairs: 61 })]).toEqual([
    "meets",
    "below",
    "too-few",
  ]);
});

test("pairs with a ? are left out by default, with the other figure beside it", () => {
  const rows = affect(...ON_THE_LINE, ["?", "bored", 10]);
  // Agreement 48/70 and chance (30 * 40 + 30 * 30) / 70², by hand.
  const withUnsure = { pairs: 70, kappa: { value: expect.closeTo(0.45) } };
  const without = { pairs: 60, kappa: { value: expect.closeTo(0.6) } };
  expect(judge(rows).pairs[0]?.dimensions).toMatchObject([
    { judged: without, other: withUnsure, verdict: "meets" },
  ]);
  expect(judge(rows, { unsure: "count" }).pairs[0]?.dimensions).toMatchObject([
    { judged: withUnsure, other: without, verdict: "below" },
  ]);
});

test("a round with a single code does not meet the criterion", () => {
  expect(judge(affect(["bored", "bored", 60])).pairs[0]?.verdict).toBe("undefined");
});

test("amending after the discussion changes nothing", () => {
  const rows = affect(...ON_THE_LINE);
  const amended = rows.map((row) => ({ ...row, codes: { affect: "anxious" }, original: row }));
  expect(judge(amended)).toEqual(judge(rows));
});

test("an unmatched row says what the partner did", () => {
  const rows = affect(["bored", "bored", 4]);
  const theirs: Observation[] = [
    rows[4]!,
    { ...rows[5]!, outcome: "absent", codes: {} },
    { ...rows[6]!, participant: "s6" },
  ];
  expect(judge([...rows.slice(0, 4), ...theirs]).pairs[0]?.unmatched).toMatchObject([
    { number: 2, coder: "a", reason: "absent" },
    { number: 3, coder: "a", reason: "other-student" },
    { number: 3, coder: "b", reason: "other-student" },
    { number: 4, coder: "a", reason: "no-row" },
  ]);
});

test("an observer gets nothing of a round until they end their own lesson", () => {
  expect(judge(affect(...ON_THE_LINE), {}, [{ ...a, ended: null }, b])).toMatchObject({
    isHidden: true,
    pairs: [],
  });
});

test("a round that is called practice stays on the list, and cannot meet the criterion", () => {
  const round = judge(affect(...ON_THE_LINE), {}, [a, { ...b, purpose: "practice" }]);
  expect(round.pairs).toMatchObject([{ verdict: "practice", matched: 60 }]);
});

test("a kappa is never rounded across the criterion", () => {
  const shown = (value: number) =>
    kappaText(
      { pairs: 60, agreeing: 0, kappa: { kind: "value", value, se: 0, low: 0, high: 0, z: null } },
      { criterion: 0.6 },
    );
  expect([shown(0.5964), shown(0.59996), shown(0.604), shown(0.6 - 1e-16)]).toEqual([
    "0.596",
    "0.59996",
    "0.60",
    "0.60",
  ]);
});

test("a dimension that was on neither observer's buttons does not fail their round", () => {
  const verdict = (outcome: Observation["outcome"]) => {
    const rows = affect(...ON_THE_LINE).map((row) => ({ ...row, outcome }));
    return judge(rows, {}, [a, b], DEFAULT_SCHEME).pairs[0]?.verdict;
  };
  expect([verdict("coded"), verdict("timed-out")]).toEqual(["meets", "too-few"]);
});

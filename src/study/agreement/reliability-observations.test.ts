import { expect, test } from "vitest";
import { DEFAULT_SCHEME } from "../classroom/scheme-presets";
import { DEFAULT_AGREEMENT_SETTINGS } from "../records/agreement-settings";
import { newParticipant } from "../records/participant";
import { reliabilityObservations } from "./reliability-observations";

const current = (body, conflict = false) => ({ body, conflict, author: null, at: 0 });
const moment = (wallMs) => ({ wallMs, monotonicMs: wallMs, utcOffsetMinutes: 0 });
const lesson = (coder, fields = {}) => ({
  id: coder,
  coder,
  classId: "c",
  purpose: "data",
  round: null,
  started: moment(0),
  clockChecks: [],
  ...fields,
});
const seen = (coder, number, affect, fields = {}) => ({
  lesson: coder,
  number,
  participant: `s${number}`,
  codes: { affect },
  shown: moment(number * 20_000),
  original: null,
  ...fields,
});
const coded = (observations, records = {}, scope?) =>
  reliabilityObservations(
    {
      participants: ["S1", "S2"].map((code) => current(newParticipant(code))),
      lessons: [current(lesson("a")), current(lesson("b"))],
      observations: observations.map((each) => (each.body ? each : current(each))),
      schemes: [DEFAULT_SCHEME],
      settings: DEFAULT_AGREEMENT_SETTINGS,
      ...records,
    },
    ["a", "b"],
    scope,
  );
const [CONFUSED, BORED, UNSURE] = [1, 2, 6];
const BOTH = [seen("a", 1, "bored"), seen("b", 1, "bored")];

test("an amended observation counts as it first stood, and a dimension that was not coded is missing", () => {
  const original = { participant: "s1", codes: { affect: "confused" } };
  const { variables, codedOnce } = coded([
    seen("a", 1, "bored"),
    seen("b", 1, "bored", { original }),
    seen("a", 2, "bored"),
  ]);
  expect(variables).toMatchObject([
    { name: "Affect", rows: [[BORED, CONFUSED]] },
    { name: "Behaviour", rows: [[null, null]] },
  ]);
  expect(codedOnce).toBe(1);
});

test("a ? is left out with the other figure beside it, or the other way round", () => {
  const observations = [seen("a", 1, "bored"), seen("b", 1, "?")];
  expect(coded(observations).variables.slice(0, 2)).toMatchObject([
    { name: "Affect", isAlternative: false, rows: [[BORED, null]] },
    { name: "Affect, with ?", isAlternative: true, rows: [[BORED, UNSURE]] },
  ]);
  const settings = { ...DEFAULT_AGREEMENT_SETTINGS, unsure: "count" };
  expect(coded(observations, { settings }).variables.slice(0, 2)).toMatchObject([
    { name: "Affect", rows: [[BORED, UNSURE]] },
    { name: "Affect, without ?", rows: [[BORED, null]] },
  ]);
});

test.each([
  ["conflict", [BOTH[0], current(BOTH[1], true)], {}],
  ["conflict", BOTH, { lessons: [current(lesson("a")), current(lesson("b"), true)] }],
  ["practice", BOTH, { lessons: [current(lesson("a")), current(lesson("b", { purpose: "practice" }))] }],
  ["no-consent", BOTH, { participants: [current({ ...newParticipant("S1"), consent: "none" })] }],
])("an observation is left out and named as %s", (reason, observations, records) => {
  const { units, leftOut } = coded(observations, records);
  expect(units).toEqual([]);
  expect(leftOut).toContainEqual({
    reason,
    coder: "b",
    participant: "s1",
    what: "observation 1 on 1970-01-01",
  });
});

test("qualification rounds count unless only data lessons are asked for", () => {
  const lessons = ["a", "b"].map((coder) => current(lesson(coder, { purpose: "qualification", round: 1 })));
  const counts = ["all", "qualification", "data"].map(
    (scope) => coded(BOTH, { lessons }, scope).units.length,
  );
  expect(counts).toEqual([1, 1, 0]);
});

test("codes of every version of the scheme count, under their newest names", () => {
  const [affect] = DEFAULT_SCHEME.dimensions;
  const codes = [{ ...affect.codes[BORED], name: "Weary" }];
  const schemes = [DEFAULT_SCHEME, { version: 2, dimensions: [{ ...affect, codes }] }];
  const [{ categories, rows }] = coded([seen("a", 1, "bored"), seen("b", 1, "confused")], {
    schemes,
  }).variables;
  expect(rows[0].map((position) => categories[position])).toEqual(["Weary", "Confused"]);
});

import { expect, test } from "vitest";
import { newParticipant } from "../records/participant";
import { newTrial } from "../records/trial";
import { UNCERTAINTY_CODEBOOK } from "../video/codebook-preset";
import { codesDigest } from "../video/two-pass";
import { reliabilityTrials } from "./reliability-trials";

const current = (body, conflict = false) => ({ body, conflict, author: null, at: 0 });
const trial = newTrial("p1", "1", { clip: "c", startMs: 1000, endMs: 9000 });
const mine = { coder: "b", trial: trial.id, participant: "p1" };
const label = (coder, fields = {}) => ({
  ...mine,
  coder,
  pass: "muted",
  codebookVersion: 1,
  stage: "finished",
  marks: { smile: "present" },
  level: "uncertain",
  events: [],
  assisted: false,
  ...fields,
});
const unmuted = (coder, fields = {}) =>
  label(coder, { pass: "unmuted", marks: { "filled-pause": "absent" }, level: "unclear", ...fields });
const coded = (theirs, records = {}) =>
  reliabilityTrials(
    {
      participants: [current(newParticipant("P1"))],
      trials: [current(trial)],
      labels: [label("a"), unmuted("a"), ...theirs].map((each) => (each.body ? each : current(each))),
      goldTasks: [],
      looks: [],
      hearings: [],
      codebooks: [UNCERTAINTY_CODEBOOK],
      ...records,
    },
    ["a", "b"],
  );
const rowsOf = ({ variables }, name) => variables.find((variable) => variable.name === name).rows;

test("the muted label is the default, and the one with sound is beside it", () => {
  const [muted, withSound] = coded([label("b", { level: "not-uncertain" }), unmuted("b")]).variables;
  expect(muted).toMatchObject({
    name: "Uncertainty",
    scale: "ordinal",
    isAlternative: false,
    rows: [[2, 0]],
  });
  expect(withSound).toMatchObject({ isAlternative: true, rows: [[1, 1]] });
});

test("cannot see and not coded are missing, never absent", () => {
  const result = coded([label("b", { marks: { smile: "cannot-see", delay: "absent" } })]);
  expect(rowsOf(result, "Smile")).toEqual([[0, null]]);
  expect(rowsOf(result, "Delay")).toEqual([[null, 1]]);
});

test("a draft counts nowhere", () => {
  expect(coded([label("b", { stage: "draft" })])).toMatchObject({ units: [], codedOnce: 1, leftOut: [] });
});

test.each([
  ["assisted", [label("b", { assisted: true }), unmuted("b")], {}],
  ["conflict", [current(label("b"), true)], {}],
  ["conflict", [label("b")], { trials: [current(trial, true)] }],
  ["unblinded", [label("b")], { looks: [current({ ...mine, unblinded: ["muted", "unmuted"] })] }],
  ["unblinded", [label("b")], { looks: [current({ ...mine, unblinded: ["unmuted"] }, true)] }],
  ["qualification", [label("b")], { goldTasks: [current({ ...mine, set: "s" })] }],
  ["excluded", [label("b")], { trials: [current({ ...trial, exclusion: "Fussy" })] }],
  ["no-consent", [label("b")], { participants: [current({ ...newParticipant("P1"), consent: "none" })] }],
])("a label is left out and named as %s", (reason, theirs, records) => {
  const { units, leftOut } = coded(theirs, records);
  expect(units).toEqual([]);
  expect(leftOut).toContainEqual({ reason, coder: "b", participant: "p1", what: "trial 1, muted pass" });
});

test("a muted label that was changed on one device after the sound was heard on another is left out", () => {
  const hearings = [current({ ...mine, mutedDigest: codesDigest(label("b")) })];
  expect(coded([label("b", { note: "Tired" })], { hearings }).leftOut).toEqual([]);
  expect(coded([label("b", { level: "unclear" }), unmuted("b")], { hearings }).leftOut).toMatchObject([
    { reason: "unblinded", what: "trial 1, muted pass" },
  ]);
});

test("a look after the muted pass costs only the unmuted one", () => {
  const result = coded([label("b"), unmuted("b")], { looks: [current({ ...mine, unblinded: ["unmuted"] })] });
  expect(rowsOf(result, "Smile")).toEqual([[0, 0]]);
  expect(rowsOf(result, "Filled pause")).toEqual([[1, null]]);
});

test("a cue is followed by its id through renaming, a change of pass and removal", () => {
  const cues = UNCERTAINTY_CODEBOOK.cues
    .filter(({ id }) => id !== "filled-pause")
    .map((cue) => (cue.id === "smile" ? { ...cue, name: "Grin", pass: "unmuted" } : cue));
  const result = coded([unmuted("b", { codebookVersion: 2, marks: { smile: "absent" } })], {
    codebooks: [UNCERTAINTY_CODEBOOK, { ...UNCERTAINTY_CODEBOOK, version: 2, cues }],
  });
  expect(rowsOf(result, "Grin")).toEqual([[0, 1]]);
  expect(rowsOf(result, "Filled pause")).toEqual([[1, null]]);
});

const events = [{ id: "e", cue: "smile", onsetMs: 2000, offsetMs: 4000 }];
const ABSENT = { marks: { smile: "absent" } };

test("timed events span the whole trial, and absent is no event", () => {
  const labels = [label("a", ABSENT), label("b", { events })].map((each) => current(each));
  expect(coded([], { labels })).toMatchObject({
    untimed: [],
    timed: [{ name: "Smile", recordings: [{ lengthMs: 8000, spans: [[], events] }] }],
  });
});

test("trials with an untimed cue are left out and counted, and the cue keeps its prevalence", () => {
  const pairs = [
    ...Array(2).fill([{ events }, { events }]),
    ...Array(3).fill([{ events }, {}]),
    ...Array(3).fill([{}, ABSENT]),
    ...Array(20).fill([ABSENT, ABSENT]),
  ];
  const trials = pairs.map((_, index) => current({ ...trial, id: `t${index}` }));
  const labels = pairs.flatMap(([a, b], index) =>
    [label("a", a), label("b", b)].map((each) => current({ ...each, trial: `t${index}` })),
  );
  const { timed, untimed } = coded([], { trials, labels });
  expect(untimed).toEqual([{ cue: "Smile", withCue: 6, withoutCue: 15 }]);
  expect(timed[0].recordings.map(({ spans }) => spans.flat().length)).toEqual([2, 2, 0, 0, 0, 0, 0]);
});

test("a cue counts where two devices saved one version and gave it different passes", () => {
  const moved = UNCERTAINTY_CODEBOOK.cues.map((cue) => ({ ...cue, pass: "unmuted" }));
  const codebooks = [UNCERTAINTY_CODEBOOK, { ...UNCERTAINTY_CODEBOOK, cues: moved }];
  expect(rowsOf(coded([unmuted("b", ABSENT)], { codebooks }), "Smile")).toEqual([[0, 1]]);
});

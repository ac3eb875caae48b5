import { sum } from "d3-array";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { labelBy, lessonBy, rowsOf, stored } from "../../../scripts/simulated-coding";
import type { Decision } from "../records/adjudication";
import { DEFAULT_FINAL_RULE, type FinalRule } from "../records/final-rule";
import type { Label, Mark } from "../records/label";
import type { Look } from "../records/look";
import { newParticipant } from "../records/participant";
import { newTrial } from "../records/trial";
import { observationDisputes } from "./disputes";
import { finalObservations, finalObservationsReport, finalTrials } from "./final-labels";
import { type ClassroomRecords, observationCases } from "./observation-cases";
import type { VideoRecords } from "./trial-cases";

const METHODS = ["adjudicated", "primary", "majority", "drop"] as const;
const trial = newTrial("p1", "1", null);

function video(
  labels: Label[],
  more: Partial<VideoRecords> = {},
  rule: Partial<FinalRule> = {},
  looks: Look[] = [],
) {
  const records = {
    participants: stored([newParticipant("p1")]),
    trials: stored([trial]),
    labels: stored(labels),
    amendments: [],
    goldTasks: [],
    adjudications: [],
    ...more,
  };
  return finalTrials(
    records,
    { ...DEFAULT_FINAL_RULE, ...rule },
    new Map([[trial.id, ["b", "a"]]]),
    stored(looks),
  );
}

const smiles = (...marks: Mark[]) =>
  marks.map((smile, index) => labelBy("abcde"[index]!, trial, { marks: { smile } }));

function deciding(value: Decision["value"], before: Label[], detailsFrom: string | null = null) {
  const seen = before.map(({ coder, marks }) => ({ coder, value: marks.smile! }));
  const decisions = [{ item: "cue:smile", value, seen }];
  return {
    adjudications: stored([{ trial: trial.id, participant: "p1", decisions, note: "", detailsFrom }]),
  };
}

describe("final labels of trials", () => {
  test.each([
    ["adjudicated", undefined, [{ reason: "unsettled", count: 1 }]],
    ["primary", "absent", []],
    ["majority", "present", []],
    ["drop", undefined, [{ reason: "disagreement", count: 1 }]],
  ] as const)("under the rule %s, two against the primary coder give %s", (method, smile, dropped) => {
    const { rows, report } = video(smiles("present", "absent", "present"), {}, { method });
    expect([rows[0]?.marks.smile, rows[0]?.level, report.dropped]).toEqual([smile, "not-uncertain", dropped]);
  });

  test.each([
    ["primary", ["present", "absent"], ["muted", "unmuted"], "present"],
    ["primary", ["present", "absent"], ["unmuted"], "absent"],
    ["majority", ["present", "absent", "absent"], ["muted", "unmuted"], undefined],
    ["adjudicated", ["present", "absent"], ["muted", "unmuted"], undefined],
  ] as const)(
    "under %s, %j with the second coder unblinded in %j give %s",
    (method, marks, passes, smile) => {
      const look = { coder: "b", trial: trial.id, participant: "p1", unblinded: [...passes] };
      expect(video(smiles(...marks), {}, { method }, [look]).rows[0]?.marks.smile).toBe(smile);
    },
  );

  test("a code given after a look stands where it is the only one", () => {
    const look: Look = { coder: "a", trial: trial.id, participant: "p1", unblinded: ["muted"] };
    expect(video(smiles("present"), {}, { method: "primary" }, [look]).rows[0]?.marks.smile).toBe("present");
  });

  test("a tie has no majority", () => {
    expect(video(smiles("present", "absent"), {}, { method: "majority" }).report.dropped).toEqual([
      { reason: "no-majority", count: 1 },
    ]);
  });

  test("absent, cannot see and not coded stay apart", () => {
    const { rows } = video([
      labelBy("a", trial, {
        marks: { smile: "absent", delay: "cannot-see", tilt: "cannot-see", shrug: "present" },
      }),
      labelBy("b", trial, { marks: { smile: "absent", delay: "cannot-see", tilt: "absent" } }),
    ]);
    expect(rows[0]?.marks).toEqual({ smile: "absent", delay: "cannot-see", shrug: "present" });
    expect(rows[0]?.verdicts.get("cue:tilt")).toEqual({ kind: "dropped", reason: "unsettled" });
  });

  test("amendments apply, drafts do not, and the label is the muted pass's by default", () => {
    const [first] = smiles("absent");
    const labels = [
      first!,
      labelBy("a", trial, { pass: "unmuted", level: "uncertain" }),
      labelBy("b", trial, { stage: "draft", level: "unclear" }),
    ];
    const amendments = stored(smiles("present"));
    expect(video(labels, { amendments }).rows[0]).toMatchObject({
      marks: { smile: "present" },
      level: "not-uncertain",
      levels: { muted: "not-uncertain", unmuted: "uncertain" },
      coders: ["a"],
    });
    expect(video(labels, {}, { levelFrom: "unmuted" }).rows[0]?.level).toBe("uncertain");
  });

  test("an adjudication stands until a code that the lead had not seen contradicts it", () => {
    const before = smiles("present", "absent");
    const smileAfter = (labels: Label[]) => video(labels, deciding("present", before)).rows[0]?.marks.smile;
    expect(smileAfter(before)).toBe("present");
    expect(smileAfter(smiles("present", "absent", "present"))).toBe("present");
    expect(smileAfter(smiles("present", "absent", "absent"))).toBeUndefined();
    expect(smileAfter(smiles("absent", "absent"))).toBeUndefined();
    expect(video(before, deciding(null, before)).report.dropped).toEqual([
      { reason: "undecidable", count: 1 },
    ]);
  });

  test("events and transcript are one coder's, and only a present cue has events", () => {
    const timed = (coder: string, onsetMs: number): Label => {
      const span = { id: coder, onsetMs, offsetMs: 900 };
      return labelBy(coder, trial, {
        marks: { smile: "present" },
        events: [{ ...span, cue: "smile" }],
        transcript: [{ ...span, speaker: "child", text: coder }],
      });
    };
    const labels = [timed("a", 100), timed("b", 200)];
    expect(video(labels).rows[0]).toMatchObject({ events: [{ onsetMs: 200 }], transcript: [{ text: "b" }] });
    expect(video(labels, deciding("present", labels, "a")).rows[0]).toMatchObject({
      events: [{ onsetMs: 100 }],
      transcript: [{ text: "a" }],
    });
    expect(video(labels, deciding("absent", labels)).rows[0]?.events).toEqual([]);
  });

  test("a code given for qualification raises no disagreement", () => {
    const goldTasks = stored([{ set: "set", trial: trial.id, participant: "p1", coder: "b" }]);
    expect(video(smiles("present", "absent"), { goldTasks }).rows[0]).toMatchObject({
      marks: { smile: "present" },
      coders: ["a"],
    });
  });

  const labels = smiles("present", "present");
  test.each<[string, Partial<VideoRecords>]>([
    ["excluded", { trials: stored([{ ...trial, exclusion: "Face hidden" }]) }],
    ["no-consent", { participants: stored([{ ...newParticipant("p1"), consent: "none" }]) }],
    ["no-consent", { participants: [] }],
    ["conflict", { labels: stored(labels, [labels[1]]) }],
    ["conflict", { amendments: stored(labels, [labels[1]]) }],
    ["conflict", { trials: stored([trial], [trial]) }],
    ["not-coded", { labels: [] }],
  ])("a whole trial is left out and counted: %s", (reason, more) => {
    expect(video(labels, more)).toMatchObject({ rows: [], report: { leftOut: [{ reason, count: 1 }] } });
  });

  test("every coded value is kept or counted as dropped, in whatever order the labels come", () => {
    const marks = fc.array(fc.constantFrom<Mark>("present", "absent", "cannot-see"), {
      minLength: 1,
      maxLength: 5,
    });
    fc.assert(
      fc.property(marks, fc.constantFrom(...METHODS), (given, method) => {
        const result = video(smiles(...given), {}, { method });
        expect(sum([...result.report.kept, ...result.report.dropped], ({ count }) => count)).toBe(2);
        expect([...given, undefined]).toContain(result.rows[0]?.marks.smile);
        expect(video(smiles(...given).toReversed(), {}, { method })).toEqual(result);
      }),
    );
  });
});

describe("final codes of observations", () => {
  const [a, b] = [lessonBy("a"), lessonBy("b")] as const;
  const others = [lessonBy("c", { purpose: "practice" }), lessonBy("d", { purpose: "qualification" })];
  const rows = [
    ...rowsOf(a, [{ affect: "bored", behaviour: "off" }, { affect: "?" }, {}]),
    ...rowsOf(b, [{ affect: "confused", behaviour: "off" }, { affect: "?" }, { affect: "bored" }]),
    ...others.flatMap((lesson) => rowsOf(lesson, [{ affect: "anxious" }])),
  ];
  const records: ClassroomRecords = {
    participants: stored(["s1", "s2", "s3"].map(newParticipant)),
    lessons: stored([a, b, ...others]),
    observations: stored(rows),
    adjudications: [],
    matchWithinMs: 20_000,
  };

  test("a look that two observers coded counts once, and loses only the dimension in dispute", () => {
    const final = finalObservations(records, DEFAULT_FINAL_RULE);
    expect(finalObservationsReport(records, DEFAULT_FINAL_RULE)).toEqual(final.report);
    expect(final.rows.map(({ codes }) => codes)).toEqual([
      { behaviour: "off" },
      { affect: "?" },
      { affect: "bored" },
    ]);
    expect(final.report.dropped).toEqual([{ reason: "unsettled", count: 1 }]);
    expect(final.report.leftOut.map(({ reason }) => reason).sort()).toEqual([
      "not-coded",
      "practice",
      "qualification",
    ]);
  });

  test("an adjudication is found from either observer's row", () => {
    const seen = [
      { coder: "a", value: "bored" },
      { coder: "b", value: "confused" },
    ];
    for (const { id } of [a, b]) {
      const decisions = [{ item: "affect", value: "confused", seen }];
      const adjudications = stored([{ lesson: id, number: 1, participant: "s1", decisions, note: "" }]);
      expect(finalObservations({ ...records, adjudications }, DEFAULT_FINAL_RULE).rows[0]?.codes.affect).toBe(
        "confused",
      );
    }
  });

  test("a row in conflict takes its partner out with it", () => {
    const final = finalObservations(
      { ...records, observations: stored(rows, [rows[0]]) },
      DEFAULT_FINAL_RULE,
    );
    expect(final.rows.map(({ participant }) => participant)).toEqual(["s2", "s3"]);
    expect(final.report.leftOut).toContainEqual({ reason: "conflict", count: 1 });
  });

  test("a lead who is still observing gets no dispute of that lesson", () => {
    const { cases } = observationCases({ ...records, lessons: stored([{ ...a, ended: null }, b]) });
    expect([observationDisputes(cases, "a").length, observationDisputes(cases, "b").length]).toEqual([0, 1]);
  });
});

import { expect, test } from "vitest";
import type { RecordedSpan } from "../records/recording";
import { assignRecorded, CUT_SHORT, recordedTrials } from "./recorded-trials";

const span = (
  name: string,
  startMs: number,
  feedbackMs: number | null,
  endMs: number | null,
): RecordedSpan => {
  return { name, startMs, feedbackMs, endMs, attributes: { answer: "left" }, exclusion: null };
};
const SPANS = [span("1", 100, 400, 500), span("2", 600, 900, null)];
const cut = (
  durationMs: number,
  fingerprint = "a",
  participant = "p1",
  existing = [] as ReturnType<typeof recordedTrials>,
) => recordedTrials({ participant, spans: SPANS }, { fingerprint, durationMs }, existing);

test("feedback counts from the trial's start, and an open trial ends with the video", () => {
  expect(cut(950)).toMatchObject([
    { footage: { startMs: 100, endMs: 500 }, feedbackMs: 300, exclusion: null },
    { footage: { startMs: 600, endMs: 950 }, feedbackMs: 300, exclusion: null },
  ]);
});

test("a trial whose video a crash took keeps its answer, and is excluded", () => {
  const lost = { feedbackMs: null, attributes: { answer: "left" }, exclusion: CUT_SHORT };
  expect(cut(300)).toMatchObject([
    { ...lost, footage: { endMs: 300 } },
    { ...lost, footage: null },
  ]);
});

test("each run of a child has its own names and ids, with or without video", () => {
  const first = cut(300);
  const second = cut(300, "b", "p1", first);
  const all = [...first, ...second, ...cut(300, "c", "p1", [...first, ...second])];
  expect(all.map(({ name }) => name)).toEqual(["1", "2", "Run 2: 1", "Run 2: 2", "Run 3: 1", "Run 3: 2"]);
  expect(new Set(all.map(({ id }) => id)).size).toBe(6);
  expect(cut(950, "d", "p2", all).map(({ name, attributes }) => [name, attributes.run])).toEqual([
    ["1", "1"],
    ["2", "1"],
  ]);
});

test("new trials join the study's assignment, for coders who were not there", () => {
  const plan = { seed: 1, doubleShare: 0, coders: ["lead", "b", "c"] };
  const earlier = { trial: "x", coders: ["lead", "b"] };
  const previous = [
    { participant: "p1", trials: [earlier] },
    { participant: "p2", trials: [{ trial: "y", coders: ["c"] }] },
  ];
  const [own, ...others] = assignRecorded(plan, previous, cut(950), "lead");
  expect(others).toEqual([]);
  expect(own!.trials).toContainEqual(earlier);
  expect(own!.trials.flatMap(({ trial, coders }) => (trial === "x" ? [] : coders)).sort()).toEqual([
    "b",
    "c",
  ]);
  expect(assignRecorded({ ...plan, coders: ["lead"] }, previous, cut(950), "lead")[0]!.trials).toHaveLength(
    3,
  );
  expect(assignRecorded(plan, previous, cut(300), "lead")).toEqual([]);
});

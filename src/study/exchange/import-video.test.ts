import { expect, test } from "vitest";
import type { Label } from "../records/label";
import { newParticipant } from "../records/participant";
import { newTrial } from "../records/trial";
import { UNCERTAINTY_CODEBOOK } from "../video/codebook-preset";
import { type Annotation, annotation, newAnnotationFile } from "./annotation";
import { ImportChoices } from "./import-choices";
import { planVideoImport } from "./import-video";

const trials = [0, 5000, 10_000].map((startMs, index) =>
  newTrial("p1", `${index + 1}`, { clip: "c", startMs, endMs: startMs + 5000 }),
);
const EMPTY_IS_ABSENT = { "empty\nAn empty cell, or a cue with no event in a trial": "absent" };

function plan(
  files: Record<string, Partial<Annotation>[]>,
  answers: Record<string, string> = {},
  labels: Label[] = [],
) {
  const named = Object.entries(files).map(([path, all]) => {
    const annotations = all.map((each) =>
      annotation({ source: "Session", dimension: "cue", code: "Smile", ...each }),
    );
    return { path, file: { ...newAnnotationFile("ELAN"), annotations, sources: new Map([["Session", {}]]) } };
  });
  const people = {
    keyring: { study: "s", keys: [{ check: "", isRetired: false }], held: [{ check: "", secret: "" }] },
    coders: [],
    participants: [newParticipant("P1")],
    identities: [],
  };
  const footing = { trials, clipNames: [{ fingerprint: "c", fileName: "session.MP4" }] };
  const choices = new ImportChoices(new Map(Object.entries(answers)));
  const { changes, ...rest } = planVideoImport(
    named,
    { ...people, ...footing, codebook: UNCERTAINTY_CODEBOOK, labels, amendments: [] },
    choices,
  );
  const made = [...changes].filter(({ kind }) => kind === "label").map(({ body }) => body as Label);
  return { ...rest, labels: made, undecided: choices.undecided };
}

const inTrial = (labels: Label[], index: number) => labels.find(({ trial }) => trial === trials[index]!.id);

test("an event at a trial's first instant is that trial's, and one still open at its end is closed there", () => {
  const { labels } = plan({ a: [{ onsetMs: 5000, offsetMs: 11_000 }] }, EMPTY_IS_ABSENT);
  expect(inTrial(labels, 1)?.events).toMatchObject([{ cue: "smile", onsetMs: 0, offsetMs: 5000 }]);
});

test("a video's trials without any event are coded too, once the user says what that means", () => {
  const files = { a: [{ onsetMs: 100, offsetMs: 200 }] };
  expect(plan(files).undecided).toBe(1);
  const { labels } = plan(files, EMPTY_IS_ABSENT);
  expect([0, 1, 2].map((index) => inTrial(labels, index)?.marks)).toEqual([
    { smile: "present" },
    { smile: "absent" },
    { smile: "absent" },
  ]);
});

test("one value on two tiers makes two cues, unless the tiers are coders", () => {
  const files = { a: ["Adult", "Child"].map((dimension) => ({ dimension, code: "cup", onsetMs: 0 })) };
  expect(plan(files).adds).toContainEqual({ what: "cue", count: 2 });
  const asCoders = plan(files, { "dimensions\nAdult": "coder-tier", "dimensions\nChild": "coder-tier" });
  expect(asCoders.adds).toEqual(
    expect.arrayContaining([
      { what: "cue", count: 1 },
      { what: "coder", count: 2 },
    ]),
  );
});

test("two files that name no coder are never pooled into one coder's events", () => {
  const { problems } = plan({ a: [{ onsetMs: 100 }], b: [{ onsetMs: 150 }] });
  expect(problems).toMatchObject([{ path: "b", text: expect.stringContaining("name that coder") }]);
});

test("an import repeats nothing and overwrites nothing", () => {
  const first = plan({ a: [{ onsetMs: 100 }] }, EMPTY_IS_ABSENT).labels;
  expect(plan({ a: [{ onsetMs: 100 }] }, EMPTY_IS_ABSENT, first)).toMatchObject({
    changeCount: 0,
    alreadyHere: 3,
    problems: [],
  });
  const changed = plan({ a: [{ onsetMs: 6000 }] }, EMPTY_IS_ABSENT, first);
  expect([changed.changeCount, changed.problems.length]).toEqual([0, 2]);
});

test.each([
  [["1", "0.5"], "uncertain"],
  [["1", "0", "2"], "unclear"],
  [["1", "3"], "not-uncertain"],
  [["1", "2"], undefined],
])("the level 1 among %j is %s", (codes, level) => {
  const all = codes.map((code, index) => ({
    participant: "P1",
    source: `${index + 1}`,
    dimension: "Uncertainty",
    code,
  }));
  expect(inTrial(plan({ a: all }).labels, 0)?.level).toBe(level);
});

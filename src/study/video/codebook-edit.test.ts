import { expect, test } from "vitest";
import { codebookKind } from "../records/codebook";
import { blankCue, codebookVersion, draftOf, draftProblems, nextCodebook } from "./codebook-edit";
import { UNCERTAINTY_CODEBOOK } from "./codebook-preset";

const draft = draftOf(UNCERTAINTY_CODEBOOK);

test("an untouched draft is the same codebook, one version on", () => {
  expect(nextCodebook(draft, [UNCERTAINTY_CODEBOOK])).toEqual({ ...UNCERTAINTY_CODEBOOK, version: 2 });
});

test("a new cue takes neither the id of a removed one nor a name that every object has", () => {
  const cues = [
    { ...blankCue(draft, "muted"), name: "Smile" },
    { ...blankCue(draft, "muted"), name: "Constructor", key: "z" },
  ];
  expect(nextCodebook({ ...draft, cues }, [UNCERTAINTY_CODEBOOK]).cues.map(({ id }) => id)).toEqual([
    "smile-2",
    "constructor-2",
  ]);
});

test("keys are distinct letters, and levels rise", () => {
  const cues = draft.cues.with(0, { ...draft.cues[0]!, key: "1" }).with(1, { ...draft.cues[1]!, key: "s" });
  expect(draftProblems({ ...draft, cues, levels: draft.levels.toReversed() })).toEqual([
    "Delay needs one letter as its key.",
    "Two cues have the key S.",
    "The levels' values must be numbers that rise from the first to the last.",
  ]);
});

test("a version that two devices saved keeps the new cue of each, on a key of its own", () => {
  const saved = ["Yawn", "Sigh"].map((name) =>
    nextCodebook({ ...draft, cues: [...draft.cues, { ...blankCue(draft, "muted"), name }] }, [
      UNCERTAINTY_CODEBOOK,
    ]),
  );
  expect(new Set(saved.map((codebook) => codebookKind.put(codebook).entity)).size).toBe(2);
  const merged = codebookVersion([UNCERTAINTY_CODEBOOK, ...saved]);
  expect(merged.version).toBe(2);
  expect(merged.cues.map(({ id }) => id)).toEqual(expect.arrayContaining(["yawn", "sigh", "smile"]));
  expect(draftProblems(draftOf(merged))).toEqual([]);
  expect(codebookVersion([UNCERTAINTY_CODEBOOK, ...saved], 1)).toEqual(UNCERTAINTY_CODEBOOK);
});

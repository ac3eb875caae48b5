import { expect, test } from "vitest";
import { blankCue, draftOf, draftProblems, nextCodebook } from "./codebook-edit";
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

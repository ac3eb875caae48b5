import { expect, test } from "vitest";
import { UNCERTAINTY_CODEBOOK } from "../../study/video/codebook-preset";
import { describeRun } from "../common/video/training-runs";
import { modelCard } from "./model-card";

const set = { children: 1, levels: [2, 0, 2] };
const sets = { training: set, validation: set, test: set };

test.each([
  ["ensemble", "Cue ensemble, paper preset, seed 3."],
  ["pooled", "Quick model, seed 3."],
  ["adult", "Adult, seed 3."],
])("the card of %s names a preset only if the model follows one", (architecture, words) => {
  const confusion = set.levels.map((count) => [count, 0, 0]);
  const card = { preset: "paper", seed: 3, sets, test: { confusion, auc: null } };
  expect(modelCard({ architecture, codebook: UNCERTAINTY_CODEBOOK, modalities: [], card }).Model).toBe(words);
});

const methodsOf = (architectures, withheld = 0) =>
  describeRun({
    settings: { architectures, preset: "paper", epochs: 40, seed: 3, seeds: 1 },
    codebook: UNCERTAINTY_CODEBOOK,
    cues: [],
    modalities: ["video"],
    sets,
    leftOut: { withheld },
    results: [],
    backend: "wasm",
  });

test("the methods text gives the quick model its own epochs, and the preset to those that follow it", () => {
  expect(methodsOf(["pooled"])).not.toContain("preset");
  expect(methodsOf(["pooled", "basic", "mult"])).toContain(
    "features. Basic and MulT used the paper preset for at most 40 epochs. " +
      "The quick model was trained for at most 80 epochs.",
  );
});

test("the methods text counts the trials that the lead had yet to code", () => {
  expect(methodsOf(["mult"], 2)).toContain("2 trials that the lead had yet to code took no part.");
  expect(methodsOf(["mult"])).not.toContain("yet to code");
});

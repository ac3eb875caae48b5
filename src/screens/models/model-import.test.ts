import { readFileSync } from "node:fs";
import { range } from "d3-array";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { OWN_VERSION } from "../../features/version";
import { train } from "../../learn/architectures";
import { startBackend } from "../../learn/backend";
import { evaluate } from "../../learn/evaluation";
import { predict } from "../../learn/predictor";
import { PRESETS } from "../../learn/recipes";
import { commit } from "../../store/commit";
import { codebookKind } from "../../study/records/codebook";
import { UNCERTAINTY_CODEBOOK } from "../../study/video/codebook-preset";
import { readModelFile, writeModelFile } from "./model-file";
import { importModel } from "./model-import";
import { restorePredictor, storedPredictor } from "./stored-model";

const STUDY = "models";
let text: string;

beforeAll(async () => {
  await startBackend("wasm", "node_modules/@tensorflow/tfjs-backend-wasm/dist/");
  await commit({ study: STUDY, author: null }, [codebookKind.put(UNCERTAINTY_CODEBOOK)]);
  const training = range(4).map((at) => ({
    participant: "p",
    sequences: {
      video: { names: ["a"], stepMs: 100, values: Float32Array.of(at, 1), present: Uint8Array.of(1, 1) },
    },
    cues: [at % 2, 1],
    level: 2 * (at % 2),
  }));
  const size = { width: 2, heads: 1, layers: 1, dropout: 0 };
  const choices = {
    size,
    steps: 2,
    recipe: { ...PRESETS.recommended.recipe, epochs: 1 },
    levels: 3,
    cues: [0, 1],
    seed: 1,
  };
  const journal = { read: async () => null, write: async () => {} };
  const { predictor, judge } = await train("ensemble", { training, validation: [] }, choices, journal);
  const set = { children: 1, levels: [2, 0, 2] };
  text = writeModelFile({
    ...storedPredictor(predictor, new Map([["video", OWN_VERSION]])),
    name: "Zoë’s model",
    codebook: { ...UNCERTAINTY_CODEBOOK, cues: UNCERTAINTY_CODEBOOK.cues.slice(0, 2) },
    card: {
      simulated: true,
      preset: "recommended",
      seed: 1,
      backend: "wasm",
      sets: { training: set, validation: set, test: set },
      test: evaluate(training, judge(training), choices),
    },
  });
});

const importing = (content: string) => importModel(STUDY, new File([content], "model.json"));

function edited(change) {
  const { checksum: _, ...file } = JSON.parse(text);
  change(file.model, file);
  return JSON.stringify(file);
}

test("a model that an editor has saved again, or that has no checksum, is the same model", async () => {
  const model = await importing(text);
  expect(model.name).toBe("Zoë’s model");
  for (const saved of [
    `\uFEFF${text.replaceAll("\n", "\r\n")}`,
    `\n${JSON.stringify(JSON.parse(text))}\n`,
    edited(() => {}),
  ])
    expect(await importing(saved)).toEqual(model);
});

// A released Cuebook wrote the file and gave these numbers. Never make either again.
test("an ensemble that was exported earlier gives the predictions that it gave then", () => {
  const file = readFileSync(new URL("fixtures/simulated-ensemble.json", import.meta.url), "utf8");
  const video = { names: ["a"], stepMs: 100, values: Float32Array.of(1.5, 1), present: Uint8Array.of(1, 1) };
  const [{ cues, levels }] = predict(restorePredictor(readModelFile(file)), [{ video }]);
  const then = [0.646265, 0.004845, 0.00289, 0.152432, 0.844678];
  expect([...cues, ...levels]).toEqual(then.map((probability) => expect.closeTo(probability, 5)));
});

test("a file that is cut short anywhere is refused as such", () =>
  fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: text.length - 1 }), async (length) => {
      await expect(importing(text.slice(0, length))).rejects.toThrow("cut short or damaged");
    }),
  ));

test("one wrong character never gives a model that predicts otherwise", async () => {
  const numbersOf = ({ weights, modalities: [{ means, sds, steps, stepMs }] }) => [
    weights,
    means,
    sds,
    steps,
    stepMs,
  ];
  const right = numbersOf(await importing(text));
  await fc.assert(
    fc.asyncProperty(fc.nat(text.length - 1), fc.constantFrom("1", "7", "A"), async (at, character) => {
      const outcome = await importing(text.slice(0, at) + character + text.slice(at + 1)).catch(
        (error) => error,
      );
      if (outcome instanceof Error) expect(outcome.message).toMatch(/^The (file|model)/);
      else expect(numbersOf(outcome)).toEqual(right);
    }),
    { numRuns: 400 },
  );
});

test.each([
  ["a later format", (_, file) => (file.formatVersion = 2), "newer Cuebook"],
  ["another kind of JSON", (_, file) => delete file.format, "not a Cuebook model"],
  ["a missing mean", (model) => model.modalities[0].means.pop(), "do not fit each other"],
  [
    "no test trials",
    (model) => model.card.test.confusion.forEach((row) => row.fill(0)),
    "do not fit each other",
  ],
  [
    "cues but no members",
    (model) => ((model.architecture = "mult"), (model.weights.members = [])),
    "do not fit each other",
  ],
  ["a missing layer", (model) => model.weights.members[0].pop(), "do not give a prediction"],
  ["a size that its weights lack", (model) => (model.size.width = 512), "do not give a prediction"],
  [
    "weights that are no numbers",
    (model) => (model.weights.members[0][0].base64 = "//////////8="),
    "do not give a prediction",
  ],
  ["one cue twice", (model) => (model.codebook.cues[1] = model.codebook.cues[0]), "two are one cue"],
  ["other features", (model) => (model.modalities[0].version = "old"), "features of version old"],
])("a file with %s is refused with its cause", async (_, change, cause) => {
  await expect(importing(edited(change))).rejects.toThrow(cause);
});

import * as tf from "@tensorflow/tfjs";
import { range, sum } from "d3-array";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { seededRandom } from "../stats/random";
import { startBackend } from "./backend";
import { contrastiveLoss } from "./contrastive";
import { cuesByImportance, growTree, treeProbabilities } from "./cue-tree";
import { mlp } from "./mlp";
import { isFinished, keptEpoch, learningRate, PRESETS } from "./recipes";
import { linearSvm } from "./svm";
import { fit } from "./training";

beforeAll(() => startBackend("wasm", "node_modules/@tensorflow/tfjs-backend-wasm/dist/"));

test("the SVM stops where the slope of its objective is zero", () => {
  fc.assert(
    fc.property(fc.integer(), (seed) => {
      const random = seededRandom(seed);
      const rows = range(40).map(() => range(3).map(() => 2 * random() - 1));
      const signs = rows.map(([first]) => (first + random() > 0.6 ? 1 : -1));
      const { weights, bias } = linearSvm(
        rows,
        signs.map((sign) => sign > 0),
        0.5,
        random,
      );
      const all = [...weights, bias];
      const full = rows.map((row) => [...row, 1]);
      const slack = full.map((row, at) =>
        Math.max(0, 1 - signs[at] * sum(row, (value, column) => value * all[column])),
      );
      for (const [column, weight] of all.entries()) {
        expect(Math.abs(weight - sum(full, (row, at) => slack[at] * signs[at] * row[column]))).toBeLessThan(
          0.1,
        );
      }
    }),
    { numRuns: 20 },
  );
});

test("the tree asks first about the most telling cue, never about noise, and sends an unseen cue down absent", () => {
  const trials = range(400).map((at) => {
    const cues = [at % 2, Number(at % 10 < 2), Number(at % 50 < 20 && at % 10 > 5)];
    return { cues, level: cues[1] ? 2 : cues[2] };
  });
  const tree = growTree(trials, 3);
  expect(cuesByImportance(tree)).toEqual([1, 2]);
  expect(treeProbabilities(tree, [0, 1, 0])).toEqual([0, 0, 1]);
  expect(treeProbabilities(tree, [1, null, 1])).toEqual([0, 1, 0]);
});

test("the contrastive loss pulls a class together and pushes classes apart, and ignores the batch's filling", () => {
  const loss = (rows, classes) => tf.tidy(() => contrastiveLoss(tf.tensor(rows), classes).arraySync());
  const [across, along] = [
    [
      [3, 0],
      [0, 2],
      [9, 9],
    ],
    [
      [3, 0],
      [2, 0],
      [9, 9],
    ],
  ];
  expect(loss(across, [0, 0])).toBeCloseTo(Math.E * 0.25, 5);
  expect(loss(along, [0, 1])).toBeCloseTo(0.25, 5);
  expect([loss(across, [0, 1]), loss(along, [0, 0])]).toEqual([0, 0]);
});

test("the Paper preset cuts its rate to a tenth after six epochs without progress, and the recommended one stops after seven", () => {
  const flatFor = (epochs) =>
    [2, 1, ...range(epochs).fill(1.5)].map((validation) => ({ training: 0, validation }));
  const { paper, recommended } = PRESETS;
  expect([5, 6, 11, 12].map((epochs) => learningRate(paper.recipe, flatFor(epochs)))).toEqual(
    [1e-3, 1e-4, 1e-4, 1e-5].map((rate) => expect.closeTo(rate, 9)),
  );
  expect([6, 7].map((epochs) => isFinished(recommended.recipe, flatFor(epochs)))).toEqual([false, true]);
  expect(isFinished(paper.recipe, flatFor(30))).toBe(false);
  expect(keptEpoch(flatFor(3))).toBe(2);
});

test("weighted sampling draws each case in proportion to its chance", async () => {
  const training = range(2000).map((at) => ({ input: [Number(at < 200)], targets: [1, 0] }));
  let rare = 0;
  const objective = (layers, { items }) => {
    rare += sum(items, ({ input }) => input[0]);
    return mlp(2)
      .logits(
        layers,
        items.map(({ input }) => input),
      )
      .mean();
  };
  const recipe = { ...PRESETS.recommended.recipe, epochs: 1, batchSize: 2000 };
  const chance = ({ input }) => 1 / Math.sqrt(input[0] ? 200 : 1800);
  await fit(
    { name: "", network: mlp(2), training, validation: [], recipe, seed: 1, objective, chance },
    { read: async () => null, write: async () => {} },
  );
  expect(rare / 2000).toBeCloseTo(0.25, 1);
});

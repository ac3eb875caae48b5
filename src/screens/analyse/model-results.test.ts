import { expect, test } from "vitest";
import { commit } from "../../store/commit";
import { newStudy } from "../../study/new-study";
import { newCoder } from "../../study/records/coder";
import { detectorComparisonKind } from "../../study/records/detector";
import { trainingRunKind } from "../../study/records/training-run";
import { UNCERTAINTY_CODEBOOK } from "../../study/video/codebook-preset";
import { modelResults } from "./model-results";

const LEAD = newCoder("AA", "lead");

async function resultsOf(kind, change, coder = LEAD) {
  const study = { id: crypto.randomUUID(), kind, title: "Test", simulated: true };
  await commit({ study: study.id, author: LEAD.id }, [...newStudy(study, LEAD), change]);
  return modelResults({ study, coder });
}

test("detectors are reported beside the baseline that knows only the group", async () => {
  const summary = (value) => {
    const auc = { value, interval: { low: value - 0.1, high: value + 0.1 } };
    return { meanAuc: auc, states: [{ auc }] };
  };
  const report = {
    rows: 90,
    students: 9,
    folds: 3,
    seed: 1,
    leftOut: [],
    states: [{ name: "Bored", cases: 20 }],
    entrants: [{ model: "forest", modality: null, ...summary(0.7) }],
    groupOnly: summary(0.6),
  };
  const { figures } = await resultsOf("classroom", detectorComparisonKind.put({ fingerprint: "", report }));
  expect(figures[0]!.rows.map(({ cells }) => cells[2])).toEqual([
    "0.70 (0.60 to 0.80)",
    "0.60 (0.50 to 0.70)",
  ]);
});

test("a training run is reported with its warnings, to a lead only, and names no other study", async () => {
  const confusion = [
    [8, 0, 0],
    [1, 0, 0],
    [1, 0, 0],
  ];
  const outcome = {
    seed: 1,
    training: null,
    test: { confusion, auc: 0.5, cues: [], calibration: [] },
    byAge: [confusion],
    curves: [],
    tree: null,
  };
  const result = { modality: null, learntFrom: null, obstacle: null, outcomes: [outcome] };
  const set = { children: 2, levels: [8, 1, 1] };
  const run = trainingRunKind.put({
    id: "run",
    settings: {
      architectures: ["adult"],
      ablations: false,
      cues: [],
      preset: "paper",
      epochs: 1,
      seed: 1,
      seeds: 1,
      balance: "loss",
      adultStudy: "other",
    },
    codebook: UNCERTAINTY_CODEBOOK,
    cues: [],
    modalities: ["video"],
    split: "by-child",
    sets: { training: set, validation: set, test: set },
    ageGroups: ["Under 5"],
    leftOut: { noFeatures: 0, otherVersion: 0, assisted: 0 },
    results: [
      { ...result, architecture: "majority" },
      { ...result, architecture: "adult", learntFrom: "Planted" },
    ],
    backend: "wasm",
    trainingMs: 1,
    wasResumed: false,
  });
  const section = await resultsOf("video", run);
  expect(section.figures[0]!.rows[0]!.cells.slice(0, 2)).toEqual(["Majority baseline", "0.71"]);
  expect(section.figures[1]!.sample).toBe("n = 10 trials.");
  expect(section.paragraphs.join()).toContain("Adult: The model gave every test trial the same label.");
  expect(JSON.stringify(section)).not.toContain("Planted");
  expect((await resultsOf("video", run, newCoder("BB", "coder"))).figures).toEqual([]);
});

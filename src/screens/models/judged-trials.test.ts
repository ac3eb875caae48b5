import { expect, test } from "vitest";
import { readTable } from "../../formats/table";
import { UNCERTAINTY_CODEBOOK } from "../../study/video/codebook-preset";
import { judgedTrials, predictionsCsv } from "./judged-trials";

async function trainedOnChild(origin) {
  const model = { origin, codebook: { ...UNCERTAINTY_CODEBOOK, cues: [] } };
  const trials = ["p1", "p2"].map((id) => ({ id, participant: id, code: id, name: "1" }));
  const predictions = trials.map((trial) => ({ trial, cues: [], levels: [1, 0, 0] }));
  const { header, rows } = await readTable(
    predictionsCsv(model, judgedTrials(model, predictions, trials), true),
  );
  return rows.map(({ cells }) => cells[header.indexOf("trained_on_child")]);
}

test("a model says which children it learnt from, unless it came in a file and cannot know", async () => {
  expect(await trainedOnChild({ participants: ["p1"], trials: [] })).toEqual(["yes", "no"]);
  expect(await trainedOnChild(null)).toEqual(["", ""]);
});

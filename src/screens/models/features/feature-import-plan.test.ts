import { range } from "d3-array";
import { expect, test } from "vitest";
import { commit } from "../../../store/commit";
import { ImportChoices } from "../../../study/exchange/import-choices";
import { clipNameKind } from "../../../study/records/clip";
import { newParticipant, participantKind } from "../../../study/records/participant";
import { newTrial, trialKind } from "../../../study/records/trial";
import { adoptKey, newKey } from "../../../study/study-key";
import { readStudyFeatures } from "../../common/video/feature-reader";
import { planFeatureImport } from "./feature-import-plan";

const child = newParticipant("P1");
const trials = [0, 200].map((startMs, at) =>
  newTrial(child.id, `${at + 1}`, { clip: "abc", startMs, endMs: startMs + 200 }),
);
const openFace = ["timestamp,confidence,success,AU01_r", ...range(5).map((at) => `${at / 10},1,1,${at}`)];

async function plan(study, files) {
  await commit({ study, author: null }, [
    ...adoptKey(newKey()),
    participantKind.put(child),
    participantKind.put({ ...newParticipant("P9"), consent: "none" }),
    clipNameKind.put({ fingerprint: "abc", fileName: "visits/Student One.mp4" }),
    ...trials.map((trial) => trialKind.put(trial)),
  ]);
  const dropped = Object.entries(files).map(([path, lines]) => ({
    path,
    file: new Blob([lines.join("\n")]),
  }));
  return planFeatureImport(study, dropped, new ImportChoices(), () => {});
}

test("a file named after a video gives each trial its stretch, on one baseline, and its name is not stored", async () => {
  const { changes } = await plan("video", { "out/Student One.csv": openFace });
  expect(JSON.stringify(changes)).not.toMatch(/Student/i);
  await commit({ study: "video", author: null }, changes);
  const features = await readStudyFeatures("video");
  expect(trials.map(({ id }) => [...features.get(id).sequences.video.values])).toEqual([
    [1, -1.5, 1, -0.5],
    [1, 0.5, 1, 1.5],
  ]);
});

test("a table adds what the study lacks, shares no name, and leaves out a child without consent", async () => {
  const table = [
    "participant,trial,time,split,a",
    "p1,02,0,test,1",
    "Student Two,1,0,train,2",
    "P9,1,0,train,3",
  ];
  const { changes, notes } = await plan("table", { "audio.csv": table });
  expect(notes).toEqual([
    "This adds 1 participant and 1 trial without video.",
    "This leaves out 1 trial of participants without consent.",
  ]);
  expect(JSON.stringify(changes.filter(({ reach }) => reach === "shared"))).not.toMatch(/Student|p9/i);
  await commit({ study: "table", author: null }, changes);
  expect((await readStudyFeatures("table")).get(trials[1].id)).toMatchObject({
    set: "test",
    sequences: { audio: { names: ["a"] } },
  });
});

test.each([
  [{ "unknown.csv": openFace }, /is no video of this study/],
  [{ "Student One.csv": openFace, "P1_2.csv": openFace }, /from Student One.csv already/],
  [{ "P1_1.csv": openFace, "b.csv": ["participant,time,a", "P2,0,1"] }, /columns differ/],
])("a wrong set of files is refused: %#", async (files, message) => {
  expect((await plan("refused", files)).failures).toEqual([
    { path: expect.any(String), text: expect.stringMatching(message) },
  ]);
});

import { expect, test } from "vitest";
import { measured } from "../../../features/sequence";
import { commit } from "../../../store/commit";
import { readLines } from "../../../store/reads";
import { extractionKind, featuresKind } from "../../../study/records/features";
import { givenSetKind, importedFeaturesKind, packSequence } from "../../../study/records/imported-features";
import { newParticipant, participantKind } from "../../../study/records/participant";
import { newTrial, trialKind } from "../../../study/records/trial";
import { workPackage } from "../../../study/video/work-package";
import { readMeasurableTrials } from "./feature-cache";
import { readStudyFeatures } from "./feature-reader";

const child = newParticipant("P1");
const trials = ["a", "b"].map((clip) => newTrial(child.id, clip, { clip, startMs: 0, endMs: 900 }));
const summary = {
  frames: 9,
  framesWithFace: 9,
  framesWithHand: 0,
  framesWithShoulders: 0,
  confidence: 1,
  people: [],
  sound: "no-track",
};

const sequence = (widths) => ({
  names: ["mouthWidth", "handSeen"],
  stepMs: 100,
  values: Float32Array.from(widths.flatMap((width) => [width ?? 0, 1])),
  present: Uint8Array.from(widths, (width) => Number(width !== null)),
});
const imported = ({ id, participant }, widths, relative) =>
  importedFeaturesKind.put({
    trial: id,
    participant,
    modality: "video",
    origin: "table",
    relative,
    ...packSequence(sequence(widths)),
  });

async function extractedStudy(study, more = []) {
  const store = (changes) => commit({ study, author: null }, changes);
  await store([participantKind.put(child), ...trials.map((trial) => trialKind.put(trial))]);
  const clips = [sequence([7, 7]), sequence([5, 5, 5, null, null, null, null, null, null])];
  const cached = (await readMeasurableTrials(study)).flatMap(({ source }, index) => [
    extractionKind.put({ ...source, summary }),
    featuresKind.put({ ...source, sequences: { video: clips[index], lbp: sequence([3]) } }),
  ]);
  await store([...cached, ...more]);
}

test("the baseline spans a child's clips, so a smile held through one survives, and missing frames do not count", async () => {
  await extractedStudy("baseline");
  const features = await readStudyFeatures("baseline", { descriptors: true });
  const [smiling, resting] = trials.map(({ id }) => features.get(id));
  expect(measured(smiling.sequences.video, "mouthWidth")).toEqual([2, 2]);
  expect(measured(resting.sequences.video, "mouthWidth")).toEqual([0, 0, 0]);
  expect(measured(resting.sequences.video, "handSeen")).toEqual([1, 1, 1]);
  expect(Object.keys(smiling.sequences)).toEqual(["video"]);
  expect(measured(smiling.descriptors.sequence, "mouthWidth")).toEqual([3]);
});

test("imported features need no video, stop at the feedback, and share no version or baseline with extracted ones", async () => {
  const bare = { ...newTrial(child.id, "c", null), feedbackMs: 450 };
  await extractedStudy("mixed", [
    trialKind.put(bare),
    imported(bare, [10, null, 20, 30, 99, 99], ["mouthWidth"]),
    givenSetKind.put({ trial: bare.id, participant: child.id, set: "validation" }),
  ]);
  const features = await readStudyFeatures("mixed");
  const { sequences, versions, set } = features.get(bare.id);
  expect(measured(sequences.video, "mouthWidth")).toEqual([-10, 0, 10]);
  expect([...sequences.video.present]).toEqual([1, 0, 1, 1]);
  expect(set).toBe("validation");
  expect(versions.video).not.toBe(features.get(trials[0].id).versions.video);
});

test("a child without consent has no features", async () => {
  await extractedStudy("consent", [participantKind.put({ ...child, consent: "none" })]);
  expect((await readStudyFeatures("consent")).size).toBe(0);
});

test("imported features go into a backup and never into a work package", async () => {
  const study = "package";
  await extractedStudy(study, [imported(trials[0], [1], [])]);
  const sources = { study, trials, participants: [child], assignments: [], gold: [] };
  expect((await readLines(study)).join()).toContain("mouthWidth");
  const packaged = (await readLines(study, workPackage("aa", sources, []))).join();
  expect(packaged).toContain(trials[0].id);
  expect(packaged).not.toContain("mouthWidth");
});

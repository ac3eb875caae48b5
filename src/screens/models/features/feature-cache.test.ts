import { expect, test } from "vitest";
import { commit } from "../../../store/commit";
import { readRecords } from "../../../store/reads";
import { faceChoiceKind } from "../../../study/records/face-choice";
import { extractionKind, featuresKind } from "../../../study/records/features";
import { newParticipant, participantKind } from "../../../study/records/participant";
import { newTrial, trialKind } from "../../../study/records/trial";
import { readMeasurableTrials, staleFeatures } from "../../common/video/feature-cache";

const [child, other] = ["P1", "P2"].map((code) => newParticipant(code));
const trial = newTrial(child.id, "1", { clip: "abc", startMs: 1000, endMs: 5000 });
const choice = { chosen: { x: 0.2, y: 0.5 }, others: [] };
const summary = {
  frames: 40,
  framesWithFace: 40,
  framesWithHand: 0,
  framesWithShoulders: 0,
  confidence: 1,
  people: [],
  sound: "no-track",
};

test.each([
  ["a new name", trialKind.put({ ...trial, name: "2" }), true],
  ["a feedback time", trialKind.put({ ...trial, feedbackMs: 2000 }), false],
  ["another child", trialKind.put({ ...trial, participant: other.id }), false],
  ["consent taken back", participantKind.put({ ...child, consent: "none" }), false],
  ["another face", faceChoiceKind.put({ trial: trial.id, participant: child.id, choice }), false],
  ["removal", trialKind.remove(trial), false],
])(
  "after %s, a trial's cached features are kept only if they still describe it",
  async (study, change, isKept) => {
    const store = (changes) => commit({ study, author: null }, changes);
    await store([participantKind.put(child), participantKind.put(other), trialKind.put(trial)]);
    const [{ source }] = await readMeasurableTrials(study);
    await store([
      extractionKind.put({ ...source, summary }),
      featuresKind.put({ ...source, sequences: {} }),
      change,
    ]);

    expect((await readMeasurableTrials(study)).some((each) => each.summary)).toBe(isKept);
    await store(await staleFeatures(study));
    expect(await readRecords(study, featuresKind)).toHaveLength(Number(isKept));
  },
);

import { readFileSync } from "node:fs";
import { beforeAll, expect, test, vi } from "vitest";
import { commit } from "../../store/commit";
import { codebookKind } from "../../study/records/codebook";
import { givenSetKind, importedFeaturesKind, packSequence } from "../../study/records/imported-features";
import { labelKind } from "../../study/records/label";
import { newParticipant, participantKind } from "../../study/records/participant";
import { newTrial, trialKind } from "../../study/records/trial";
import { PASSES } from "../../study/video/blinding";
import { UNCERTAINTY_CODEBOOK } from "../../study/video/codebook-preset";
import { readExportContent } from "./export-content";
import { writeExamples } from "./export-examples";

const study = { id: "examples", kind: "video", simulated: false };
const viewer = { id: "aa", role: "lead" };
const sequence = { names: ["a"], stepMs: 100, values: Float32Array.of(1), present: Uint8Array.of(1) };
const transcript = [{ id: "1", speaker: "child", text: "umm red", onsetMs: 0, offsetMs: 500 }];

function child(consent) {
  const { id: participant, ...rest } = newParticipant(consent);
  const trial = newTrial(participant, "1", null);
  const of = { trial: trial.id, participant };
  const label = { ...of, coder: "aa", codebookVersion: 1, stage: "finished", marks: {}, level: null };
  const more = { events: [], transcript, note: "", flagged: false, assisted: false };
  const features = { ...of, modality: "video", origin: "table", relative: [], ...packSequence(sequence) };
  return [
    participantKind.put({ ...rest, id: participant, consent }),
    trialKind.put(trial),
    ...PASSES.map((pass) => labelKind.put({ ...label, ...more, pass })),
    importedFeaturesKind.put(features),
    givenSetKind.put({ ...of, set: "test" }),
  ];
}

beforeAll(async () => {
  vi.stubGlobal("fetch", async (url) => new Response(readFileSync(url)));
  const records = [codebookKind.put(UNCERTAINTY_CODEBOOK), ...["private", "public"].flatMap(child)];
  await commit({ study: study.id, author: null }, records);
});

test.each([
  ["public", [], { private: [], public: ["video"] }],
  ["public", ["transcripts"], { private: [], public: ["video", "words"] }],
  ["team", [], { private: ["video"], public: ["video"] }],
  ["team", ["transcripts"], { private: ["video", "words"], public: ["video", "words"] }],
])("for the %s with extras %j, only these features leave: %j", async (audience, extras, expected) => {
  const content = await readExportContent({ study, viewer, labels: "final", audience, extras });
  const text = await (await writeExamples(study.id, content)).text();
  const lines = text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const modalities = lines.map((line) => [line.participant, Object.keys(line.features ?? {}).sort()]);
  expect(Object.fromEntries(modalities)).toEqual(expected);
  expect(lines.map(({ split }) => split)).toEqual(["test", "test"]);
});

import { beforeEach, expect, test, vi } from "vitest";
import { labelBy } from "../../../scripts/simulated-coding";
import { commit } from "../../store/commit";
import { database } from "../../store/database";
import { erase, withdraw } from "../../store/erasure";
import { merge } from "../../store/merge";
import { readBodies, readMarkers, readRecord } from "../../store/reads";
import { reliabilityTrials } from "../../study/agreement/reliability-trials";
import { repeatedTakes } from "../../study/dot-task/takes";
import { newStudy } from "../../study/new-study";
import { codebookKind } from "../../study/records/codebook";
import { newCoder } from "../../study/records/coder";
import { type Condition, conditionKind } from "../../study/records/dot-task";
import { extractionKind } from "../../study/records/features";
import { labelKind } from "../../study/records/label";
import { lookKind } from "../../study/records/look";
import { newParticipant, type Participant, participantKind } from "../../study/records/participant";
import { recordingKind, unsavedRecordingKind } from "../../study/records/recording";
import { trialKind } from "../../study/records/trial";
import { makeRevision } from "../../study/revision";
import { Blinding, PASSES } from "../../study/video/blinding";
import { recordedTrials, recordingName } from "../../study/video/recorded-trials";
import { saveRecording } from "../common/camera/recording-tasks";
import { readFinalTrials, readVideoRecordsFor } from "../common/reliability/final-labels";
import { placementChanges, runMove } from "./trial-changes";

const copies = vi.hoisted(() => new Set<string>());
vi.mock("../../device/file-copies", () => ({
  listCopies: () => Promise.resolve([...copies]),
  removeCopy: (_: string, name: string) => Promise.resolve(copies.delete(name)),
}));
const saved = vi.hoisted((): string[] => []);
vi.mock("../../device/downloads", () => ({
  shareOrDownload: ({ name }: File) => Promise.resolve(saved.push(name) > 0),
}));
vi.mock("../common/video/clip-files", () => ({ readClipFile: () => Promise.resolve(new Blob()) }));
vi.stubGlobal("localStorage", {});

const ME = { study: "s", author: "me" };
const move = (clip: string, code: string) => commit(ME, () => runMove("s", clip, code));
const conditions = async () =>
  Object.fromEntries(
    (await readBodies("s", conditionKind)).map((each) => [each.participant, each.condition]),
  );
const consentOf = async (id: string) => (await readRecord("s", participantKind, id))?.body.consent;
const leave = (participant: string) => withdraw(ME, participant).then(() => erase(ME, participant));

/** A run of `count` trials, of which a crash took the third's video. */
async function record(
  clip: string,
  code: string,
  condition: Condition,
  { consent = "public" as Participant["consent"], count = 3 } = {},
) {
  const child = { ...newParticipant(code), consent, consentStated: true } as const;
  const spans = [1, 2, 3].slice(0, count).map((order) => ({
    name: String(order),
    startMs: order * 10,
    endMs: order * 10 + 9,
    feedbackMs: null,
    exclusion: null,
    attributes: { condition, order: String(order), more_side: "left", feedback_kind: "neutral" },
  }));
  const participant = child.id;
  const before = await readBodies("s", trialKind);
  const trials = recordedTrials({ participant, spans }, { fingerprint: clip, durationMs: 30 }, before);
  const recording = { clip, participant, startedAtMs: copies.add(clip).size };
  const source = { extractor: 1, participant, footage: { clip, startMs: 0, endMs: 1 }, face: null };
  await commit(ME, [
    participantKind.put(child),
    conditionKind.put({ participant, condition, seed: 1 }),
    recordingKind.put(recording),
    unsavedRecordingKind.put(recording),
    extractionKind.put({ ...source, summary: null }),
    ...trials.map((trial) => trialKind.put(trial)),
    ...new Blinding("me", [], []).looksAt(trials),
  ]);
}

beforeEach(async () => {
  copies.clear();
  await Promise.all(database.tables.map((table) => table.clear()));
  await commit(ME, newStudy({ id: "s", kind: "video", title: "T", simulated: true }, newCoder("AA", "lead")));
});

test("a run moves whole, with its condition, its plan and the consent that was given for it", async () => {
  await record("a", "P100", "Hard-First");
  await move("a", " p10 ");
  for (const kind of [trialKind, lookKind, recordingKind, unsavedRecordingKind]) {
    const records = await readBodies<{ participant: string }>("s", kind as never);
    expect([...new Set(records.map(({ participant }) => participant))]).toEqual(["p10"]);
  }
  expect(await readBodies("s", conditionKind)).toEqual([
    { participant: "p10", condition: "Hard-First", seed: 1, drawnFor: "p100" },
  ]);
  expect(await consentOf("p10")).toBe("public");
});

test("the child whose code was typed keeps their own run and condition, and lends no consent", async () => {
  await record("a", "P01", "Hard-First");
  await record("b", "P01", "Hard-First");
  await move("b", "P10");
  const trials = await readBodies("s", trialKind);
  expect(
    trials.map(({ participant, name, attributes }) => `${participant} ${attributes.run} ${name}`).sort(),
  ).toEqual(["p01 1 1", "p01 1 2", "p01 1 3", "p10 1 1", "p10 1 2", "p10 1 3"]);
  expect(await conditions()).toEqual({ p01: "Hard-First", p10: "Hard-First" });
  expect(await consentOf("p10")).toBe("private");
});

test.each([
  ["a", "P10", { p10: "Hard-First" }],
  ["b", "P100", { p100: "Hard-First" }],
])(
  "where the right child has a run too, the earlier one counts and gives the condition: %s",
  async (clip, code, left) => {
    await record("a", "P100", "Hard-First");
    await record("b", "P10", "Easy-First", { consent: "private" });
    await move(clip, code);
    const trials = await readBodies("s", trialKind);
    const repeats = repeatedTakes(trials);
    expect(trials.filter(({ id }) => repeats.has(id)).map(({ footage }) => footage?.clip)).toEqual([
      "b",
      "b",
    ]);
    expect(await conditions()).toEqual(left);
    expect(await consentOf(code.toLowerCase())).toBe("private");
  },
);

test("the condition also follows a run that is moved trial by trial", async () => {
  await record("a", "P100", "Hard-First");
  for (const { name, footage } of await readBodies("s", trialKind))
    if (footage)
      await commit(ME, () => placementChanges("s", [{ participant: "P10", trial: { name, footage } }], null));
  expect(await conditions()).toEqual({ p10: "Hard-First" });
});

test.each([3, 0])(
  "withdrawing the wrong code spares a moved run of %i trials, on every device",
  async (count) => {
    await record("a", "P01", "Hard-First");
    await record("b", "P01", "Hard-First", { count });
    await move("b", "P10");
    // As on the device that recorded it, when the move was made on another.
    await commit(ME, [unsavedRecordingKind.put({ clip: "b", participant: "p01", startedAtMs: 2 })]);
    await leave("p01");
    expect([...copies]).toEqual(["b"]);
    expect(await readMarkers("s")).toMatchObject([{ clips: ["a"], spared: ["b"] }]);
    expect(await readBodies("s", trialKind)).toHaveLength(count);
    expect(await readBodies("s", unsavedRecordingKind)).toMatchObject([{ clip: "b" }]);
    await leave("p10");
    expect([...copies]).toEqual([]);
  },
);

test.each([3, 0])(
  "withdrawing the right child erases a moved run of %i trials, with its features",
  async (count) => {
    await record("kept", "P01", "Hard-First");
    await record("planted", "P01", "Hard-First", { count });
    await move("planted", "P10");
    await leave("p10");
    expect([...copies]).toEqual(["kept"]);
    expect(await readBodies("s", trialKind)).toHaveLength(3);
    const rows = await Promise.all(
      [database.revisions, database.current, database.local].map((table) => table.toArray()),
    );
    expect(
      rows
        .flat()
        .filter((row) => /planted/.test(JSON.stringify(row)) && !row.entity.startsWith("withdrawal/")),
    ).toEqual([]);
  },
);

test("a mistyped session's narrower consent reaches the right child, whoever else has the wrong code", async () => {
  await record("a", "P10", "Hard-First");
  await record("b", "P01", "Hard-First");
  await record("c", "P01", "Hard-First", { consent: "private" });
  await move("c", "P10");
  expect(await consentOf("p10")).toBe("private");
});

test.each([
  ["p01", [{ participant: "p10" }]],
  ["p10", []],
])(
  "a label from a device that had not heard of the move goes by its trial when %s withdraws",
  async (child, left) => {
    await record("a", "P01", "Hard-First");
    const [trial] = await readBodies("s", trialKind);
    await move("a", "P10");
    const late = labelKind.put(labelBy("bb", trial!, { note: "planted" }));
    await merge("s", [
      makeRevision({ ...late, study: "s", author: "bb", parents: [], device: "other", at: 0 }),
    ]);
    await leave(child);
    expect(await readBodies("s", labelKind)).toMatchObject(left);
    const lines = (await database.revisions.toArray()).filter(({ line }) => line.includes("planted"));
    expect(lines).toHaveLength(left.length);
  },
);

test("a recording is saved under the code and the consent of the child whom it was moved to", async () => {
  await record("a", "P01", "Hard-First");
  const [before] = await readBodies("s", recordingKind);
  await move("a", "P10");
  // As on the device that recorded it, when the move was made on another.
  await commit(ME, [recordingName("P01", "a")]);
  await saveRecording("s", before!);
  expect(saved).toEqual(["P10 recording a.mp4"]);
  await commit(ME, [participantKind.put({ ...newParticipant("P10"), consent: "none" })]);
  await expect(saveRecording("s", before!)).rejects.toThrow("The consent of P10");
});

test("a repeat stays out of final labels and reliability for a viewer who is blind to the first take", async () => {
  await record("a", "P01", "Hard-First", { count: 1 });
  await record("b", "P01", "Hard-First", { count: 1 });
  const trials = await readBodies("s", trialKind);
  const repeat = trials.find(({ footage }) => footage?.clip === "b")!;
  const labels = [
    ...trials.map((trial) => labelBy("bb", trial)),
    ...PASSES.map((pass) => labelBy("cc", repeat, { pass })),
  ];
  await commit(
    ME,
    labels.map((label) => labelKind.put({ ...label, stage: "finished" })),
  );
  const codebooks = await readBodies("s", codebookKind);
  for (const [id, role, counted] of [
    ["cc", "coder", []],
    ["me", "lead", ["a"]],
  ] as const) {
    const { records } = await readVideoRecordsFor("s", { id, role });
    const { rows } = await readFinalTrials("s", records);
    expect(rows.map(({ trial }) => trial.footage?.clip)).toEqual(counted);
    const { units, leftOut } = reliabilityTrials({ ...records, looks: [], hearings: [], codebooks }, [
      "bb",
      "cc",
    ]);
    expect(units).toEqual([]);
    expect(leftOut.map(({ reason }) => reason)).toEqual(["repeated", "repeated", "repeated"]);
  }
});

test("a move to a name, a withdrawn child or the same code is refused, as is one of a trial in conflict", async () => {
  await record("a", "P01", "Hard-First");
  await withdraw(ME, "p02");
  await expect(move("a", "Student Name")).rejects.toThrow("Give a study code");
  await expect(move("a", "P02")).rejects.toThrow("has been withdrawn");
  await expect(move("a", "p01")).rejects.toThrow("already filed under P01");
  const [trial] = await readBodies("s", trialKind);
  const rival = trialKind.put({ ...trial!, exclusion: "Looked away" });
  await merge("s", [makeRevision({ ...rival, ...ME, parents: [], device: "other", at: 0 })]);
  await expect(move("a", "P10")).rejects.toThrow("Two devices disagree");
});

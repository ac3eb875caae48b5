import { expect, test, vi } from "vitest";
import { RESERVE_BYTES } from "../../../device/file-copies";
import { commit } from "../../../store/commit";
import { merge } from "../../../store/merge";
import { readBodies, readRecord } from "../../../store/reads";
import { newStudy } from "../../../study/new-study";
import { newCoder } from "../../../study/records/coder";
import { newParticipant, type Participant, participantKind } from "../../../study/records/participant";
import { recordingDraftKind } from "../../../study/records/recording";
import { makeRevision } from "../../../study/revision";
import { checkConsent, checkRoom, storeDraft } from "./recording-guards";
import { discardUnfinished, saveRecording, saveUnfinished } from "./recording-tasks";

const draft = { id: "d", participant: "p01", coder: "me", startedAtMs: 0, spans: [], added: null };
const child = (consent: Participant["consent"], code = "P01") =>
  participantKind.put({ ...newParticipant(code), consent, consentStated: true });

test("a refusal on another device stops a recording whichever version is shown, and another difference does not", async () => {
  const study = { id: "s", kind: "video", title: "T", simulated: true } as const;
  await commit({ study: "s", author: null }, newStudy(study, newCoder("AA", "lead")));
  const disagree = (code: string, levels: Participant["consent"][]) =>
    merge(
      "s",
      levels.map((level) =>
        makeRevision({ ...child(level, code), study: "s", parents: [], author: null, device: level, at: 0 }),
      ),
    );
  const shown = new Set();
  for (const id of "abcdefgh") {
    await disagree(id, ["none", "private"]);
    shown.add((await readRecord("s", participantKind, id))?.body.consent);
    await expect(checkConsent("s", id)).rejects.toThrow("no consent");
  }
  expect(shown.size).toBe(2);
  await disagree("z", ["public", "private"]);
  await expect(checkConsent("s", "z")).resolves.toBeUndefined();
});

test("a run that would fill the disk does not start, and one under way goes on until it is full", async () => {
  const leave = (bytes: number) =>
    vi.stubGlobal("navigator", { storage: { estimate: async () => ({ quota: RESERVE_BYTES + bytes }) } });
  leave(50e6);
  await expect(checkRoom(240_000)).rejects.toThrow("lacks the 176 MB");
  await expect(checkRoom(60_000)).resolves.toBeUndefined();
  leave(1);
  await expect(checkRoom()).resolves.toBeUndefined();
  leave(0);
  await expect(checkRoom()).rejects.toThrow("storage is full");
  vi.unstubAllGlobals();
});

test("no answer is stored in a study that has been deleted", async () => {
  await expect(storeDraft("deleted", draft)).rejects.toThrow("withdrawn or removed");
  expect(await readBodies("deleted", recordingDraftKind)).toEqual([]);
  await commit({ study: "kept", author: null }, [child("private")]);
  await storeDraft("kept", draft);
  expect(await readBodies("kept", recordingDraftKind)).toEqual([draft]);
});

test("the video of a child whose consent is now none is not handed out", async () => {
  await commit({ study: "refused", author: null }, [child("none")]);
  const recording = { clip: "a", participant: "p01", startedAtMs: 0 };
  await expect(saveRecording("refused", recording)).rejects.toThrow("is not handed out");
  await expect(saveUnfinished("refused", draft, "P01")).rejects.toThrow("is not handed out");
});

test("an unfinished recording whose trials have reached the study is not discarded", async () => {
  vi.stubGlobal("navigator", { locks: { request: (_: string, __: object, work: () => unknown) => work() } });
  const added = { ...draft, added: { clip: "a", file: "d" } };
  await commit({ study: "added", author: null }, [recordingDraftKind.put(added)]);
  await expect(discardUnfinished("added", "d")).rejects.toThrow("so it stays");
  vi.unstubAllGlobals();
});

import { expect, test } from "vitest";
import { commit } from "../../store/commit";
import { readBodies } from "../../store/reads";
import { clipNameKind } from "../../study/records/clip";
import { newParticipant, participantKind } from "../../study/records/participant";
import { recordingKind, unsavedRecordingKind } from "../../study/records/recording";
import { newTrial, trialKind } from "../../study/records/trial";
import { recordingName } from "../../study/video/recorded-trials";
import { placementChanges } from "./trial-changes";

test("a recording made under the wrong code follows its last trial to the right child", async () => {
  const me = { study: "s", author: "me" };
  const recording = { clip: "abcdef12", participant: "p01", startedAtMs: 0 };
  const cuts = [0, 1].map((at) => ({
    name: String(at + 1),
    footage: { clip: recording.clip, startMs: at, endMs: at + 1 },
  }));
  await commit(me, [
    participantKind.put(newParticipant("P01")),
    recordingKind.put(recording),
    unsavedRecordingKind.put(recording),
    recordingName("P01", recording.clip),
    ...cuts.map(({ name, footage }) => trialKind.put(newTrial("p01", name, footage))),
  ]);
  const owners = [];
  for (const trial of cuts) {
    await commit(me, () => placementChanges("s", [{ participant: "P10", trial }], null));
    owners.push([
      (await readBodies("s", recordingKind))[0]!.participant,
      (await readBodies("s", unsavedRecordingKind))[0]!.participant,
      (await readBodies("s", clipNameKind))[0]!.fileName,
    ]);
  }
  expect(owners).toEqual([
    ["p01", "p01", "P01 recording abcdef.mp4"],
    ["p10", "p10", "P10 recording abcdef.mp4"],
  ]);
});

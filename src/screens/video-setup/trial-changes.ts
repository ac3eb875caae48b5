import { readBodies, readRecords } from "../../store/reads";
import { KNOWN_KINDS } from "../../study/known-kinds";
import { type Change, type RecordKind } from "../../study/record-kind";
import { assignmentKind } from "../../study/records/assignment";
import { clipKind, clipNameKind } from "../../study/records/clip";
import { forgetClipPlace } from "../../study/records/clip-place";
import { lookKind } from "../../study/records/look";
import { participantKind } from "../../study/records/participant";
import { recordingKind, unsavedRecordingKind } from "../../study/records/recording";
import type { ResponseStanding } from "../../study/records/response-standing";
import { type Trial, trialKind } from "../../study/records/trial";
import { movedRecordings, recordingName } from "../../study/video/recorded-trials";
import { movedAssignments, movedBody } from "../../study/video/trial-move";
import { placeRows, recordingId, type TrialRow, type TrialStock } from "../../study/video/trial-rows";
import { readStock } from "./stock";

export interface Placing {
  rows: TrialRow[];
  /** With one, new participants get derived codes. */
  salt?: string | null;
  /** Fingerprints of clips to take out of the study, each with the reason. */
  removed?: [string, string][];
  responses?: ResponseStanding[];
}

/** Puts rows into the study. Whatever belongs to a trial follows it to another participant. */
export async function placementChanges(
  study: string,
  rows: readonly TrialRow[],
  salt: string | null,
): Promise<Change[]> {
  const stock = await readStock(study);
  const { changes: placed, moved } = placeRows(rows, stock, salt);
  const changes = [...placed, ...(await recordingMoves(study, stock, placed))];
  if (moved.size === 0) return changes;
  const follow = async (kind: RecordKind<unknown>): Promise<Change[]> =>
    (await readRecords(study, kind)).flatMap(({ body }) => {
      const after = movedBody(body, moved);
      return after ? [kind.remove(body), kind.put(after)] : [];
    });
  const followers = await Promise.all(
    [...KNOWN_KINDS.values()].filter(({ reach }) => reach === "shared").map(follow),
  );
  const assignments = await readBodies(study, assignmentKind);
  return [...followers.flat(), ...movedAssignments(assignments, moved), ...changes];
}

/** Left under the wrong child, a recording would be saved under their code, and lose its protection if they withdrew. */
async function recordingMoves(
  study: string,
  stock: TrialStock,
  placed: readonly Change[],
): Promise<Change[]> {
  const recordings = await readBodies(study, recordingKind);
  if (recordings.length === 0) return [];
  const after = <Body extends { id: string }>(kind: RecordKind<Body>, before: readonly Body[]) =>
    new Map<string, Body | null>([
      ...before.map((body) => [kind.entity(body.id), body] as const),
      ...placed.filter((it) => it.kind === kind.name).map((it) => [it.entity, it.body as Body] as const),
    ]);
  const trials = [...after(trialKind, stock.trials).values()].filter((trial) => trial !== null);
  const participants = after(participantKind, stock.participants);
  const unsaved = new Set((await readBodies(study, unsavedRecordingKind)).map(({ clip }) => clip));
  return movedRecordings(recordings, trials).flatMap((recording) => {
    const { clip, participant } = recording;
    return [
      recordingKind.put(recording),
      recordingName(participants.get(participantKind.entity(participant))?.code ?? participant, clip),
      ...(unsaved.has(clip) ? [unsavedRecordingKind.put(recording)] : []),
    ];
  });
}

/** Takes clips out of the study and off this device. A trial that has codes stays, excluded for the reason given. */
export async function clipRemoval(study: string, reasons: ReadonlyMap<string, string>): Promise<Change[]> {
  if (reasons.size === 0) return [];
  const { clips, trials, begun } = await readStock(study);
  const theirs = trials.filter(({ footage }) => footage && reasons.has(footage.clip));
  const coded = new Set(theirs.filter(({ id }) => begun.has(id)).map(({ footage }) => footage?.clip));
  return [
    ...theirs.map((trial) =>
      begun.has(trial.id)
        ? trialKind.put({ ...trial, exclusion: reasons.get(trial.footage?.clip ?? "") ?? "" })
        : trialKind.remove(trial),
    ),
    ...clips
      .filter(({ fingerprint }) => reasons.has(fingerprint))
      .flatMap((clip) => [
        ...(coded.has(clip.fingerprint) ? [] : [clipKind.remove(clip)]),
        clipNameKind.remove({ fingerprint: clip.fingerprint, fileName: "" }),
        forgetClipPlace(clip.fingerprint),
      ]),
  ];
}

/** Removes a trial that nobody has worked on. A clip that has no other trial waits for a participant again. */
export function trialRemoval(trial: Trial, { clips, looks, begun }: TrialStock): Change[] {
  if (begun.has(trial.id)) throw new Error("Someone has coded this trial, so it stays. Exclude it instead.");
  const clip = clips.find(({ fingerprint }) => fingerprint === trial.footage?.clip);
  // A look stays on record against the recording, for whatever is cut from it next.
  const kept = clip
    ? looks.filter((look) => look.trial === trial.id).map((look) => ({ ...look, trial: recordingId(clip) }))
    : [];
  return [trialKind.remove(trial), ...kept.map((look) => lookKind.put(look))];
}

import { sort } from "d3-array";
import { readBodies, readRecord, readRecords, readWithdrawn } from "../../store/reads";
import { knownCodes } from "../../study/child-codes";
import { consentBrought, movedCondition, movedRun, trialsOfRecording } from "../../study/dot-task/run-move";
import { naturalKey } from "../../study/ids";
import { KNOWN_KINDS } from "../../study/known-kinds";
import { bodies, type Change, type RecordKind } from "../../study/record-kind";
import { assignmentKind } from "../../study/records/assignment";
import { clipKind, clipNameKind } from "../../study/records/clip";
import { forgetClipPlace } from "../../study/records/clip-place";
import { conditionKind } from "../../study/records/dot-task";
import { lookKind } from "../../study/records/look";
import { participantKind } from "../../study/records/participant";
import { type Recording, recordingKind, unsavedRecordingKind } from "../../study/records/recording";
import type { ResponseStanding } from "../../study/records/response-standing";
import { type Trial, trialKind } from "../../study/records/trial";
import { movedRecordings, recordingName } from "../../study/video/recorded-trials";
import { checkNewCode } from "../../study/video/recording-consent";
import { movedAssignments, movedBody } from "../../study/video/trial-move";
import {
  type Placement,
  placeRows,
  recordingId,
  type TrialRow,
  type TrialStock,
} from "../../study/video/trial-rows";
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
  return [...(await followers(study, moved)), ...placed, ...(await recordingMoves(study, stock, placed))];
}

/** Gives a recording that was made under a mistyped code, with all its trials, to the participant with this code. */
export async function runMove(study: string, clip: string, code: string): Promise<Change[]> {
  const stock = await readStock(study);
  const records = await readRecords(study, recordingKind);
  const recordings = bodies(records);
  const recording = recordings.find((each) => each.clip === clip);
  const wrong = stock.participants.find(({ id }) => id === recording?.participant);
  if (!recording || !wrong) throw new Error("This recording is no longer in the study.");
  const to = naturalKey(knownCodes(stock.participants, stock.identities).get(naturalKey(code)) ?? code);
  const right = stock.participants.find(({ id }) => id === to);
  if (right === wrong) throw new Error(`It is already filed under ${wrong.code}.`);
  if ((await readWithdrawn(study)).has(to))
    throw new Error(
      `${code.trim()} has been withdrawn. To erase this recording too, move it to an unused code and withdraw that.`,
    );
  if (!right) checkNewCode(code);

  const trials = movedRun(recording, to, recordings, stock.trials);
  // The other version would stay with the wrong child, and their withdrawal would then erase this video.
  const standing = await Promise.all(trials.map(({ id }) => readRecord(study, trialKind, id)));
  if ([...standing, records.find(({ body }) => body === recording)].some((record) => record?.conflict))
    throw new Error("Two devices disagree about this recording or its trials. Settle that under Data first.");
  const moved = new Map(trialsOfRecording(recording, recordings, stock.trials).map(({ id }) => [id, to]));
  const hasOtherVideo =
    recordings.some((each) => each !== recording && each.participant === wrong.id) ||
    stock.trials.some(({ id, participant }) => participant === wrong.id && !moved.has(id));
  const row = { participant: code, consent: consentBrought(wrong, right, hasOtherVideo), trial: null };
  const placed = [...placeRows([row], stock, null).changes, ...trials.map((trial) => trialKind.put(trial))];
  return [
    ...(await followers(study, moved)),
    ...placed,
    ...(await recordingMoves(study, stock, placed, [{ ...recording, participant: to }])),
  ];
}

/** Labels, looks, assignments and whatever else belongs to the trials that have moved. */
async function followers(study: string, moved: Placement["moved"]): Promise<Change[]> {
  if (moved.size === 0) return [];
  const follow = async (kind: RecordKind<unknown>): Promise<Change[]> =>
    (await readRecords(study, kind)).flatMap(({ body }) => {
      const after = movedBody(body, moved);
      return after ? [kind.remove(body), kind.put(after)] : [];
    });
  const records = await Promise.all(
    [...KNOWN_KINDS.values()].filter(({ reach }) => reach === "shared").map(follow),
  );
  return [...records.flat(), ...movedAssignments(await readBodies(study, assignmentKind), moved)];
}

/**
 * Left under the wrong child, a recording would be saved under their code, and lose its protection if they withdrew.
 * Unless some are `chosen`, those move whose trials all have.
 */
async function recordingMoves(
  study: string,
  stock: TrialStock,
  placed: readonly Change[],
  chosen?: readonly Recording[],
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
  const conditions = await readBodies(study, conditionKind);
  const owners = new Map(recordings.map(({ clip, participant }) => [clip, participant]));
  const changes = (chosen ?? movedRecordings(recordings, trials)).flatMap((recording) => {
    const { clip, participant } = recording;
    return [
      recordingKind.put(recording),
      recordingName(participants.get(participantKind.entity(participant))?.code ?? participant, clip),
      ...(unsaved.has(clip) ? [unsavedRecordingKind.put(recording)] : []),
      ...movedCondition({ clip, from: owners.get(clip)!, to: participant }, conditions, trials),
    ];
  });
  // Where two children swap, each loses a condition and gains one. Of two changes to a record, the last counts.
  return sort(changes, ({ body }) => body !== null);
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

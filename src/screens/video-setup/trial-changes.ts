import { readBodies, readRecords } from "../../store/reads";
import { KNOWN_KINDS } from "../../study/known-kinds";
import { type Change, type RecordKind } from "../../study/record-kind";
import { assignmentKind } from "../../study/records/assignment";
import { clipKind, clipNameKind } from "../../study/records/clip";
import { forgetClipPlace } from "../../study/records/clip-place";
import { lookKind } from "../../study/records/look";
import type { ResponseStanding } from "../../study/records/response-standing";
import { type Trial, trialKind } from "../../study/records/trial";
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
  const { changes, moved } = placeRows(rows, await readStock(study), salt);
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

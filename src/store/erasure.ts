import { difference, group, intersection, union } from "d3-array";
import { listCopies, removeCopy } from "../device/file-copies";
import { holdingRecording, removeRecordingFiles } from "../device/recording-files";
import { backupKind } from "../study/records/backup";
import { clipKind, clipNameKind } from "../study/records/clip";
import { clipPlaceKind } from "../study/records/clip-place";
import {
  type Recording,
  type RecordingDraft,
  recordingDraftKind,
  recordingKind,
} from "../study/records/recording";
import { type Trial, trialKind } from "../study/records/trial";
import { erasureKind, withdrawalKind } from "../study/records/withdrawal";
import type { Revision } from "../study/revision";
import { strayRecords } from "../study/video/stray-records";
import { misfiledIn, realHeads } from "../study/withdrawal";
import { type Authorship, commit, revise } from "./commit";
import { database, keysUnder, type RecordRow } from "./database";
import { merge } from "./merge";
import { readBodies, readErased, readMarkers, readRecord, readRevisions } from "./reads";
import { forgetUnsaved } from "./save-queue";
import { write } from "./transaction";

/** Marks a participant as withdrawn, which hides them here and on every device that the marker reaches. */
export function withdraw(authorship: Authorship, participant: string): Promise<void> {
  return write(async () => {
    const { study } = authorship;
    const { clips, spared } = await clipsOf(study, participant);
    const clipEntities = new Set(clips.map((clip) => clipKind.entity(clip)));
    const histories = group(await readRevisions(study), ({ entity }) => entity);
    const strays = strayRecords([...histories.values()], participant);
    await commit(authorship, strays.others);
    const misfiled = [...histories].flatMap(([entity, history]) =>
      clipEntities.has(entity) ? history : misfiledIn(history, participant),
    );
    const revisions = Array.from(union(misfiled, strays.theirs), ({ id }) => id);
    const change = withdrawalKind.put({ participant, clips, spared, revisions });
    await merge(study, await revise(authorship, [{ change, parents: [] }]));
  });
}

/** Erases all that the database and its files hold of a withdrawn participant. Repeating it after a failure finishes the job. */
export async function erase(authorship: Authorship, participant: string): Promise<void> {
  const { study } = authorship;
  const markers = (await readMarkers(study)).filter((marker) => marker.participant === participant);
  if (markers.length === 0) throw new Error("Only a participant who has been withdrawn can be erased.");
  const drafts = await readBodies(study, recordingDraftKind);
  await removeDraftFiles(
    study,
    drafts.filter((draft) => draft.participant === participant),
  );
  const listed = markers.flatMap((marker) => marker.clips);
  const spared = markers.flatMap((marker) => marker.spared ?? []);
  const clips = [...union(listed, difference((await clipsOf(study, participant)).clips, spared))];
  // Files first: once the trials are gone, nothing says whose they were.
  for (const name of await listCopies(study)) if (clips.includes(name)) await removeCopy(study, name);

  // Features and the note of an only copy stay filed under the old code when a clip moves, so the clip decides.
  const isLocallyTheirs = (row: RecordRow): boolean => {
    const body = row.body as { clip?: string; footage?: { clip: string } } | null;
    const clip = body?.footage?.clip ?? body?.clip ?? "";
    return clips.includes(clip) || (row.participant === participant && !spared.includes(clip));
  };

  await write(async () => {
    await removeClips(authorship, clips);
    const revisions = await readErased(study, markers);
    await database.revisions.bulkDelete(revisions.map(({ entity, id }) => [study, entity, id]));
    for (const table of [database.current, database.private, database.local]) {
      await table
        .where(":id")
        .between(...keysUnder(study, ""))
        .filter((row) => (table === database.local ? isLocallyTheirs(row) : row.participant === participant))
        .delete();
    }
    await database.private.bulkDelete(clips.map((clip) => [study, clipNameKind.entity(clip)]));
    // The last backup holds what has just been erased, so it no longer counts as one.
    await database.local.bulkDelete(
      [backupKind.entity(), ...clips.map((clip) => clipPlaceKind.entity(clip))].map((entity) => [
        study,
        entity,
      ]),
    );
    await commit(authorship, [erasureKind.put({ participant })]);
  });
}

/** Deletes a study from this device, with its videos. */
export async function deleteStudy(study: string): Promise<void> {
  const drafts = await readBodies(study, recordingDraftKind);
  await write(async () => {
    const tables = database.tables.filter(({ schema }) => schema.primKey.keyPath?.[0] === "study");
    await Promise.all(tables.map((table) => table.where(":id").between([study], [study, []]).delete()));
  });
  await removeDraftFiles(study, drafts);
  for (const name of await listCopies(study)) await removeCopy(study, name);
  forgetUnsaved(study);
}

/** The recordings that show them, and apart from those any that was theirs by mistake and has since been moved. */
async function clipsOf(study: string, participant: string): Promise<{ clips: string[]; spared: string[] }> {
  const isTheirs = (revision: Revision): boolean => revision.participant === participant;
  const headsIn = (revisions: Revision[]): Revision[] =>
    [...group(revisions, ({ entity }) => entity).values()].flatMap(realHeads);
  const shownBy = (trials: Revision[]): string[] =>
    trials.flatMap(({ body }) => (body as Trial | null)?.footage?.clip ?? []);
  const recorded = (recordings: Revision[]): string[] =>
    recordings.filter(isTheirs).flatMap(({ body }) => (body as Recording | null)?.clip ?? []);
  const trials = await readRevisions(study, trialKind.entity());
  const recordings = await readRevisions(study, recordingKind.entity());
  const heads = headsIn(trials);
  const cut = shownBy(heads);
  // A recording that was stopped before its first trial shows them too.
  const clips = union(shownBy(heads.filter(isTheirs)), difference(recorded(headsIn(recordings)), cut));
  const filed = headsIn(recordings).flatMap(({ body }) => (body as Recording | null)?.clip ?? []);
  const onceTheirs = [...shownBy(trials.filter(isTheirs)), ...recorded(recordings)];
  return { clips: [...clips], spared: [...difference(intersection(onceTheirs, [...cut, ...filed]), clips)] };
}

/** A tab that is still recording stops within a second of losing its participant, and then lets go. */
async function removeDraftFiles(study: string, drafts: readonly RecordingDraft[]): Promise<void> {
  for (const { id } of drafts) await holdingRecording(id, () => removeRecordingFiles(study, id));
}

async function removeClips(authorship: Authorship, fingerprints: readonly string[]): Promise<void> {
  const clips = await Promise.all(
    fingerprints.map((fingerprint) => readRecord(authorship.study, clipKind, fingerprint)),
  );
  await commit(
    authorship,
    clips.flatMap((clip) => (clip ? clipKind.remove(clip.body) : [])),
  );
}

import { roomForCopies } from "../../../device/file-copies";
import {
  DiskFullError,
  moveToCopies,
  readRecordingFile,
  RecordingFile,
  removeRecordingFiles,
} from "../../../device/recording-files";
import { wholeFragmentBytes, writeIndexed } from "../../../media/fragmented-file";
import { probeVideo } from "../../../media/probe";
import { UnusableVideoError } from "../../../media/video-file";
import { commit } from "../../../store/commit";
import { readBodies, readRecord, readWithdrawn } from "../../../store/reads";
import { addedRun } from "../../../study/dot-task/run-move";
import { repeatedTakes } from "../../../study/dot-task/takes";
import type { Change } from "../../../study/record-kind";
import { assignmentKind, assignmentPlanKind } from "../../../study/records/assignment";
import { type Clip, clipKind } from "../../../study/records/clip";
import { clipPlaceKind } from "../../../study/records/clip-place";
import { participantKind } from "../../../study/records/participant";
import {
  type Recording,
  type RecordingDraft,
  recordingDraftKind,
  recordingKind,
  unsavedRecordingKind,
} from "../../../study/records/recording";
import { studyKind } from "../../../study/records/study";
import { type Trial, trialKind } from "../../../study/records/trial";
import { Blinding } from "../../../study/video/blinding";
import { fingerprintOf } from "../../../study/video/fingerprint";
import { assignRecorded, recordedTrials, recordingName } from "../../../study/video/recorded-trials";

const KEPT_ROOM_BYTES = 4e6;

export interface AddedRecording {
  recording: Recording;
  trials: Trial[];
}

/** Browsers promise more room than there is. This file gives way at the end, so that the trials can still be stored. */
export function keepRoom(study: string, id: string): Promise<void> {
  return writing(study, `${id}.room`, (file) => file.write(new Uint8Array(KEPT_ROOM_BYTES), 0));
}

/**
 * Makes a draft a clip with its trials. Null where it holds no video or its participant was withdrawn. It can be
 * repeated after a failure at any step. `unstored` are its spans where the store may not have the latest.
 */
export async function addRecording(
  study: string,
  id: string,
  unstored: RecordingDraft["spans"] | null,
  onProgress: (share: number) => void,
): Promise<AddedRecording | null> {
  const stored = (await readRecord(study, recordingDraftKind, id))?.body;
  if (!stored) return null;
  const draft = { ...stored, spans: unstored ?? stored.spans };
  const authorship = { study, author: draft.coder };
  const isWithdrawn = async (): Promise<boolean> =>
    (await readWithdrawn(study)).has(draft.participant) || !(await readRecord(study, studyKind));

  const finished = draft.added ? null : await finishFile(study, id, onProgress);
  await removeRecordingFiles(study, `${id}.room`);
  if (finished) {
    const added = { clip: finished.clip.fingerprint, file: finished.file };
    await commit(authorship, async () =>
      (await isWithdrawn())
        ? []
        : [...(await recordsOf(study, draft, finished.clip)), recordingDraftKind.put({ ...draft, added })],
    );
    draft.added = added;
  }
  // Erasure deletes the files, once this device's user has confirmed it.
  if (await isWithdrawn()) return null;
  // After the records, because a copy that no record points to is deleted.
  if (draft.added) await moveToCopies(study, draft.added.file, draft.added.clip);
  await removeRecordingFiles(study, id);
  await commit(authorship, [recordingDraftKind.remove(draft)]);

  const recording = draft.added && (await readRecord(study, recordingKind, draft.added.clip))?.body;
  if (!recording) return null;
  const trials = await readBodies(study, trialKind);
  return { recording, trials: trials.filter(({ footage }) => footage?.clip === recording.clip) };
}

/** The browser's words for these name no cause, and those for a damaged import advise copying it again. */
export function explainFailure(cause: Error): never {
  if (cause.name === "QuotaExceededError") throw new DiskFullError({ cause });
  if (cause.name === "NoModificationAllowedError")
    throw new Error("Its file is in use. Close Cuebook's other tabs, or restart the browser.", { cause });
  if (cause instanceof UnusableVideoError)
    throw new Error("Cuebook cannot read its video, though another player may.", { cause });
  throw cause;
}

async function finishFile(
  study: string,
  id: string,
  onProgress: (share: number) => void,
): Promise<{ file: string; clip: Clip } | null> {
  const written = await readRecordingFile(study, id);
  const wholeBytes = written ? await wholeFragmentBytes(written) : 0;
  if (wholeBytes === 0) return null;
  await writing(study, id, (file) => file.truncate(wholeBytes));

  const describe = async (file: string): Promise<{ file: string; clip: Clip }> => {
    const video = (await readRecordingFile(study, file))!;
    return { file, clip: { fingerprint: await fingerprintOf(video), ...(await probeVideo(video)) } };
  };
  const indexed = `${id}.indexed`;
  await removeRecordingFiles(study, indexed);
  if ((await roomForCopies()) < wholeBytes) return describe(id);
  try {
    const fragments = (await readRecordingFile(study, id))!;
    await writing(study, indexed, (file) => writeIndexed(fragments, file, onProgress));
    return await describe(indexed);
  } catch {
    // With no room for a second file, the fragments serve as they are.
    await removeRecordingFiles(study, indexed);
    return describe(id);
  }
}

async function recordsOf(study: string, draft: RecordingDraft, clip: Clip): Promise<Change[]> {
  const { participant, coder, startedAtMs } = draft;
  const { fingerprint } = clip;
  const code = (await readRecord(study, participantKind, participant))?.body.code ?? participant;
  const before = await readBodies(study, trialKind);
  const trials = recordedTrials(draft, clip, before);
  const recording = { clip: fingerprint, participant, startedAtMs };
  const renumbered = addedRun(recording, trials, await readBodies(study, recordingKind), before);
  const changed = new Map([...trials, ...renumbered].map((trial) => [trial.id, trial]));
  const repeats = repeatedTakes([...before.filter(({ id }) => !changed.has(id)), ...changed.values()]);
  const due = trials.filter(({ id }) => !repeats.has(id));
  return [
    clipKind.put(clip),
    clipPlaceKind.put({ fingerprint, place: { kind: "copy" } }),
    recordingName(code, fingerprint),
    recordingKind.put(recording),
    unsavedRecordingKind.put(recording),
    ...Array.from(changed.values(), (trial) => trialKind.put(trial)),
    ...(await assignmentOf(study, due, coder)),
    // Whoever was there saw the answers and heard the feedback.
    ...new Blinding(coder, [], []).looksAt(trials),
  ];
}

/** Once a study has an assignment, a trial outside it is in nobody's queue. */
async function assignmentOf(study: string, trials: readonly Trial[], witness: string): Promise<Change[]> {
  const plan = (await readRecord(study, assignmentPlanKind))?.body;
  const previous = await readBodies(study, assignmentKind);
  if (!plan || previous.length === 0) return [];
  return assignRecorded(plan, previous, trials, witness).map((assignment) => assignmentKind.put(assignment));
}

async function writing(
  study: string,
  name: string,
  work: (file: RecordingFile) => Promise<void> | void,
): Promise<void> {
  const file = await RecordingFile.open(study, name);
  try {
    await work(file);
  } finally {
    file.close();
  }
}

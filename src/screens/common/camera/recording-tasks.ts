import { proxy, type Remote } from "comlink";
import { shareOrDownload } from "../../../device/downloads";
import { holdingRecording, readRecordingFile, removeRecordingFiles } from "../../../device/recording-files";
import { runInWorker } from "../../../device/worker-task";
import { commit } from "../../../store/commit";
import { readRecord } from "../../../store/reads";
import { type Participant, participantKind } from "../../../study/records/participant";
import {
  type RecordedSpan,
  type Recording,
  type RecordingDraft,
  recordingDraftKind,
  recordingKind,
  unsavedRecordingKind,
} from "../../../study/records/recording";
import { recordingFileName } from "../../../study/video/recorded-trials";
import { readClipFile } from "../video/clip-files";
import { changingCopies } from "../video/clip-intake";
import type { AddedRecording } from "./recording-intake";
import type { RecordingWorker } from "./recording.worker";

export function inRecordingWorker<Result>(
  task: (api: Remote<RecordingWorker>) => Promise<Result>,
): Promise<Result> {
  return runInWorker(new Worker(new URL("./recording.worker.ts", import.meta.url), { type: "module" }), task);
}

/** See `addRecording`. The caller holds the recording's lock. */
export function finishDraft(
  study: string,
  id: string,
  spans: RecordedSpan[] | null,
  onProgress: (share: number) => void,
): Promise<AddedRecording | null> {
  return changingCopies(study, () =>
    inRecordingWorker((api) => api.addRecording(study, id, spans, proxy(onProgress))),
  );
}

/** Hands the recording to the share sheet or the downloads. False where the user closed the sheet. */
export async function saveRecording(study: string, recording: Recording): Promise<boolean> {
  // It may have been moved to another child since, on a device whose name for the file stayed there.
  const { participant } = (await readRecord(study, recordingKind, recording.clip))?.body ?? recording;
  const code = (await checkMayLeave(study, participant))?.code ?? participant;
  const file = await readClipFile(study, recording.clip);
  if (!file) throw new Error("This device does not have the recording.");
  const name = recordingFileName(code, recording.clip);
  if (!(await shareOrDownload(new File([file], name, { type: "video/mp4" })))) return false;
  // A device too full to note it has still saved it.
  await commit({ study, author: null }, [unsavedRecordingKind.remove(recording)]).catch(() => {});
  return true;
}

/** Like `saveRecording`, for the file of one that could not be added to the study. */
export async function saveUnfinished(study: string, draft: RecordingDraft, code: string): Promise<boolean> {
  await checkMayLeave(study, draft.participant);
  const { id, added } = draft;
  const file =
    (await readRecordingFile(study, added?.file ?? id)) ?? (added && (await readClipFile(study, added.clip)));
  if (!file) throw new Error("This device has no video of it.");
  return shareOrDownload(new File([file], `${code} unfinished recording.mp4`, { type: "video/mp4" }));
}

/** Deletes a recording that could not be added to the study, with its trials. */
export function discardUnfinished(study: string, id: string): Promise<void> {
  return holdingRecording(id, async () => {
    const draft = (await readRecord(study, recordingDraftKind, id))?.body;
    if (!draft || draft.added) throw new Error("It has reached the study meanwhile, so it stays.");
    await removeRecordingFiles(study, id);
    await commit({ study, author: null }, [recordingDraftKind.remove(draft)]);
  });
}

async function checkMayLeave(study: string, id: string): Promise<Participant | undefined> {
  const participant = (await readRecord(study, participantKind, id))?.body;
  if (participant?.consent === "none")
    throw new Error(`The consent of ${participant.code} is “none”, so their video is not handed out.`);
  return participant;
}

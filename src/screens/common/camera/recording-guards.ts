import { roomForCopies } from "../../../device/file-copies";
import { DiskFullError } from "../../../device/recording-files";
import { commit } from "../../../store/commit";
import { readRecord, readRevisions } from "../../../store/reads";
import { headsOf } from "../../../study/heads";
import { type Participant, participantKind } from "../../../study/records/participant";
import { type RecordingDraft, recordingDraftKind } from "../../../study/records/recording";
import { recordingRefusal } from "../../../study/video/recording-consent";

/** At 1280 by 720, with sound. */
const MEGABYTES_PER_MINUTE = 22;
/** Some children take twice as long as usual. */
const SLOWEST = 2;

/** Throws unless the participant may be recorded. Where two devices disagree, a refusal on either stands. */
export async function checkConsent(study: string, participant: string): Promise<void> {
  const record = await readRecord(study, participantKind, participant);
  const rivals = record?.conflict
    ? headsOf(await readRevisions(study, participantKind.entity(participant)))
    : [];
  const refusal = recordingRefusal(record?.body);
  if (refusal) throw new Error(refusal);
  if (rivals.some(({ body }) => (body as Participant | null)?.consent === "none"))
    throw new Error(`Another device says that ${record?.body.code} has no consent. Settle that under Data.`);
}

/** A run cannot be repeated with a fresh child, so one that would fill the disk does not start. */
export async function checkRoom(usualMs = 0): Promise<void> {
  const roomBytes = await roomForCopies();
  if (roomBytes === 0) throw new DiskFullError();
  const megabytes = Math.ceil((SLOWEST * MEGABYTES_PER_MINUTE * usualMs) / 60_000);
  if (roomBytes < megabytes * 1e6)
    throw new Error(
      `This device lacks the ${megabytes} MB that the recording may need. Free some space first.`,
    );
}

/** Throws once the participant has gone, so that a run leaves nothing in a study that was deleted under it. */
export function storeDraft(study: string, draft: RecordingDraft): Promise<void> {
  return commit({ study, author: draft.coder }, async () => {
    if (!(await readRecord(study, participantKind, draft.participant)))
      await checkConsent(study, draft.participant);
    return [recordingDraftKind.put(draft)];
  });
}

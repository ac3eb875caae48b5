import { type ReactNode, useEffect, useState } from "react";
import { holdingRecording } from "../../../device/recording-files";
import { readRecord } from "../../../store/reads";
import { participantKind } from "../../../study/records/participant";
import { type RecordingDraft, recordingDraftKind } from "../../../study/records/recording";
import { Button } from "../../../ui/button";
import { Dialog } from "../../../ui/dialog";
import { Form } from "../../../ui/form";
import { Row, Stack } from "../../../ui/layout";
import { ErrorNotice, Notice } from "../../../ui/notice";
import { Progress } from "../../../ui/progress";
import { useTask } from "../../../ui/task";
import { counted, dateAndTime } from "../../../ui/wording";
import { useRecord, useRecords, useSession } from "../session";
import type { AddedRecording } from "./recording-intake";
import { discardUnfinished, finishDraft, saveUnfinished } from "./recording-tasks";
import { SaveRecordingButton } from "./save-recording";

type Recovery =
  | { stage: "none" }
  | { stage: "running"; share: number | null }
  | { stage: "done"; added: AddedRecording | null }
  | { stage: "failed"; error: Error };

/** Finishes the recordings that a crash or a closed tab cut short, and says what became of them. */
export function RecordingRecovery(): ReactNode {
  const drafts = useRecords(recordingDraftKind);
  // A draft is gone once it is recovered, and its notice stays.
  const [seen, setSeen] = useState<RecordingDraft[]>([]);
  const fresh = drafts.filter(({ body }) => !seen.some(({ id }) => id === body.id));
  if (fresh.length > 0) setSeen([...seen, ...fresh.map(({ body }) => body)]);
  return seen.map((draft) => (
    <DraftRecovery key={draft.id} draft={drafts.find(({ body }) => body.id === draft.id)?.body ?? draft} />
  ));
}

function DraftRecovery({ draft }: { draft: RecordingDraft }): ReactNode {
  const { study, coder } = useSession();
  const code = useRecord(participantKind, draft.participant)?.body.code;
  const [recovery, setRecovery] = useState<Recovery>({ stage: "none" });
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    const closed = new AbortController();
    async function recover(): Promise<void> {
      // The page that was recording, or another tab, may have finished it.
      if (!(await readRecord(study.id, recordingDraftKind, draft.id))) return setRecovery({ stage: "none" });
      setRecovery({ stage: "running", share: null });
      const onProgress = (share: number): void => setRecovery({ stage: "running", share });
      setRecovery({ stage: "done", added: await finishDraft(study.id, draft.id, null, onProgress) });
    }
    // The lock comes free only once the page that was recording has finished or died.
    holdingRecording(draft.id, recover, closed.signal).catch((error: Error) => {
      if (!closed.signal.aborted) setRecovery({ stage: "failed", error });
    });
    return () => closed.abort();
  }, [study.id, draft.id, attempt]);

  if (code === undefined || recovery.stage === "none") return null;
  const dismiss = (): void => setRecovery({ stage: "none" });
  const which = `The recording of ${code} from ${dateAndTime(draft.startedAtMs)}`;
  if (recovery.stage === "running")
    return (
      <Row>
        <Progress label={`Recovering the recording of ${code}`} share={recovery.share} />
      </Row>
    );
  if (recovery.stage === "failed")
    return (
      <Notice tone="error">
        <Stack gap={2}>
          <p>
            {which} is on this device, but could not be added to the study. {recovery.error.message}
          </p>
          <Row gap={2}>
            <Button onPress={() => setAttempt(attempt + 1)}>Try again</Button>
            {coder.role === "lead" && <Salvage draft={draft} code={code} onDiscarded={dismiss} />}
          </Row>
        </Stack>
      </Notice>
    );
  const { added } = recovery;
  const trials = added?.trials.filter(({ exclusion }) => exclusion === null).length ?? 0;
  return (
    <Notice tone={added ? "success" : "warning"}>
      <Stack gap={2}>
        <p>
          {which}{" "}
          {added
            ? `${attempt === 0 ? "was cut short, and " : ""}has been recovered with ${counted(trials, "trial")}.`
            : "was cut short before it held any video."}
        </p>
        <Row gap={2}>
          {added && coder.role === "lead" && <SaveRecordingButton recording={added.recording} />}
          <Button variant="quiet" onPress={dismiss}>
            Dismiss
          </Button>
        </Row>
      </Stack>
    </Notice>
  );
}

/** The way out for a recording that cannot be added: its file as it is, and only then its removal. */
function Salvage(props: { draft: RecordingDraft; code: string; onDiscarded: () => void }): ReactNode {
  const { draft, code } = props;
  const { study } = useSession();
  const [isAsking, setAsking] = useState(false);
  const saving = useTask(() => saveUnfinished(study.id, draft, code));
  async function discard(): Promise<void> {
    await discardUnfinished(study.id, draft.id);
    props.onDiscarded();
  }
  return (
    <>
      <Button onPress={() => saving.start()}>Save the video as it is</Button>
      {saving.result && !draft.added && (
        <Button variant="danger" onPress={() => setAsking(true)}>
          Discard it and its trials
        </Button>
      )}
      <ErrorNotice error={saving.error} />
      {isAsking && (
        <Dialog title={`Discard the recording of ${code}?`} onClose={() => setAsking(false)}>
          <Form action="Discard for good" isDangerous onSubmit={discard} onCancel={() => setAsking(false)}>
            <p>
              Wait until the saved file plays: a download that is still under way would fail. The child's
              answers and the times of the trials are not in that file, and will be lost.
            </p>
          </Form>
        </Dialog>
      )}
    </>
  );
}

import { type ReactNode, useState } from "react";
import { refreshed } from "../../store/query-client";
import type { Recording } from "../../study/records/recording";
import { Form } from "../../ui/form";
import { Muted } from "../../ui/layout";
import { dateAndTime } from "../../ui/wording";
import { ParticipantField } from "./participant-field";
import { SetupDialog } from "./setup-dialog";
import { inSetupWorker, useAuthorship } from "./setup-tasks";

interface MoveRunProps {
  recording: Recording;
  code: string;
  onClose: () => void;
}

export function MoveRunDialog({ recording, code, onClose }: MoveRunProps): ReactNode {
  const authorship = useAuthorship();
  const [right, setRight] = useState("");
  async function move(): Promise<void> {
    await inSetupWorker((api) => api.moveRun(authorship, recording.clip, right));
    await refreshed();
    onClose();
  }
  return (
    <SetupDialog title="Correct the code" onClose={onClose}>
      <Form action="Move the recording" onSubmit={move} onCancel={onClose} isDisabled={!right.trim()}>
        <p>
          The recording from {dateAndTime(recording.startedAtMs)} is filed under {code}. Whom does it show?
          Its trials, labels, coders and condition go with it.
        </p>
        <ParticipantField value={right} onChange={setRight} />
        <Muted>
          Consent on record is never widened. Check both children's under Trials, where you can also remove{" "}
          {code} if that is nobody's code.
        </Muted>
      </Form>
    </SetupDialog>
  );
}

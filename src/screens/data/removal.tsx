import { useNavigate } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { deleteStudy } from "../../store/erasure";
import { refreshed } from "../../store/query-client";
import { readRecord } from "../../store/reads";
import { naturalKey } from "../../study/ids";
import { identityKind } from "../../study/records/identity";
import { type Participant, participantKind } from "../../study/records/participant";
import { withdrawalKind } from "../../study/records/withdrawal";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Card, Columns, Muted, Row } from "../../ui/layout";
import { Loading } from "../../ui/loading";
import { Notice } from "../../ui/notice";
import { Progress } from "../../ui/progress";
import { counted, dateAndTime } from "../../ui/wording";
import { eraseParticipant } from "../common/erasure";
import { BackupButton } from "../common/exchange/backup-button";
import { useUnsavedRecordings } from "../common/exchange/backup-state";
import { useOnlyHere } from "../common/exchange/only-here";
import { useRecords, useSession } from "../common/session";

type Named = Participant & { name: string };

export function Removal(): ReactNode {
  const [isDeleting, setDeleting] = useState(false);
  return (
    <Columns minWidth={420}>
      <WithdrawalCard />
      <Card
        title="Delete this study"
        description="Removes it from this device, with its names and videos. Other devices, bundles and a sync server keep theirs."
      >
        <Row>
          <Button variant="danger" onPress={() => setDeleting(true)}>
            Delete from this device
          </Button>
        </Row>
        {isDeleting && <DeleteDialog onClose={() => setDeleting(false)} />}
      </Card>
    </Columns>
  );
}

function WithdrawalCard(): ReactNode {
  const { study, coder } = useSession();
  const withdrawals = useRecords(withdrawalKind);
  const [code, setCode] = useState("");
  const [chosen, setChosen] = useState<Named | null>(null);
  const find = async (): Promise<void> => {
    const found = await readRecord(study.id, participantKind, naturalKey(code));
    if (!found) throw new Error(`No participant has the study code “${code.trim()}”.`);
    const identity = (await readRecord(study.id, identityKind, found.body.id))?.body;
    setChosen({ ...found.body, name: identity?.name ?? "" });
    setCode("");
  };
  return (
    <Card
      title="Withdraw a participant"
      description="When consent is withdrawn, their labels, name, videos and features are erased for good."
    >
      {coder.role === "lead" ? (
        <Form action="Withdraw…" onSubmit={find} isDangerous isDisabled={!code.trim()}>
          <TextField
            label="Their study code"
            hint="Set up lists each participant's code."
            value={code}
            onChange={setCode}
          />
        </Form>
      ) : (
        <Muted>Only a lead can withdraw a participant.</Muted>
      )}
      {withdrawals.map(({ body, at }) => (
        <p key={body.participant}>
          {body.participant.toUpperCase()} was withdrawn on {dateAndTime(at)}.
        </p>
      ))}
      {chosen && <WithdrawDialog participant={chosen} onClose={() => setChosen(null)} />}
    </Card>
  );
}

function WithdrawDialog({
  participant: { name, ...participant },
  onClose,
}: {
  participant: Named;
  onClose: () => void;
}): ReactNode {
  const { study, coder } = useSession();
  const [typed, setTyped] = useState("");
  const [isErasing, setErasing] = useState(false);
  const submit = async (): Promise<void> => {
    setErasing(true);
    await eraseParticipant({ study: study.id, author: coder.id }, participant.id, {
      withdraws: true,
    }).finally(() => setErasing(false));
    await refreshed();
    onClose();
  };
  return (
    <Dialog title={`Withdraw ${participant.code}`} onClose={onClose}>
      <Form
        action="Withdraw and erase"
        onSubmit={submit}
        onCancel={isErasing ? undefined : onClose}
        isDangerous
        isDisabled={naturalKey(typed) !== participant.id}
      >
        <p>
          {name && `${participant.code} is ${name}. `}This erases their labels, name, features and every
          recording that shows them. It cannot be undone. Each device that gets your next bundle, or syncs,
          hides them and asks its user to erase them too.
        </p>
        <Notice tone="warning">
          Cuebook cannot recall bundles, backups or exports that have already been made, video files outside
          the browser, what someone wrote about them in another note, or what a trained model has learnt. A
          sync server keeps their records until its admin purges them.
        </Notice>
        <TextField label={`Type ${participant.code} to confirm`} value={typed} onChange={setTyped} />
        {isErasing && <Progress label="Erasing" share={null} />}
      </Form>
    </Dialog>
  );
}

function DeleteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { study } = useSession();
  const navigate = useNavigate();
  const { count: unbacked = 0 } = useOnlyHere();
  const [typed, setTyped] = useState("");
  const submit = async (): Promise<void> => {
    await deleteStudy(study.id);
    await navigate({ to: "/" });
  };
  return (
    <Dialog title={`Delete “${study.title}”`} onClose={onClose}>
      <Form
        action="Delete the study"
        onSubmit={submit}
        onCancel={onClose}
        isDangerous
        isDisabled={naturalKey(typed) !== "delete"}
      >
        <p>This erases the study from this device, and cannot be undone.</p>
        {unbacked > 0 && (
          <Notice tone="warning">
            {counted(unbacked, "change is", "changes are")} in no backup from this device.
          </Notice>
        )}
        <Loading>
          <UnsavedRecordings />
        </Loading>
        <BackupButton>Back up first</BackupButton>
        <Muted>
          That backup holds no names or videos. For those, make a full backup under “Back up and merge”.
        </Muted>
        <TextField label="Type “delete” to confirm" value={typed} onChange={setTyped} />
      </Form>
    </Dialog>
  );
}

function UnsavedRecordings(): ReactNode {
  const { length } = useUnsavedRecordings();
  return (
    length > 0 && (
      <Notice tone="warning">This browser holds the only copy of {counted(length, "recording")}.</Notice>
    )
  );
}

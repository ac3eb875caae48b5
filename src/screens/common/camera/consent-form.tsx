import { type ReactNode, useId, useState } from "react";
import { readRecord, readWithdrawn } from "../../../store/reads";
import { naturalKey } from "../../../study/ids";
import { type Participant, participantKind } from "../../../study/records/participant";
import { recordingKind } from "../../../study/records/recording";
import { recordingRefusal, widens, withConsent } from "../../../study/video/recording-consent";
import { Checkbox, type Option, RadioGroup, TextField } from "../../../ui/fields";
import { Form } from "../../../ui/form";
import { Notice } from "../../../ui/notice";
import { counted } from "../../../ui/wording";
import { useCommit, useRecords, useSession } from "../session";

const LEVELS: Option<Participant["consent"]>[] = [
  { value: "private", label: "Private", hint: "Only the team may see the recording." },
  { value: "scientific", label: "Scientific", hint: "Other researchers may see it." },
  { value: "public", label: "Public", hint: "Anyone may see it." },
  { value: "none", label: "None", hint: "Not to be recorded or coded." },
];

interface ConsentFormProps {
  /** The submit button's words. */
  action: string;
  /** Called once the consent is stored, and only if it allows recording. What it throws is shown. */
  onConsent: (participant: Participant) => Promise<unknown> | void;
  onCancel?: () => void;
}

/** Who is about to be recorded, and what their parent agreed to. */
export function ConsentForm({ action, onConsent, onCancel }: ConsentFormProps): ReactNode {
  const study = useSession().study.id;
  const commit = useCommit();
  const list = useId();
  const [code, setCode] = useState("");
  const [picked, setPicked] = useState<Participant["consent"] | null>(null);
  const [isConfirmed, setConfirmed] = useState(false);
  const id = naturalKey(code);
  const participants = useRecords(participantKind).filter(({ body }) => body.id.includes(id));
  const known = participants.find(({ body }) => body.id === id)?.body;
  const earlier = useRecords(recordingKind).filter(({ body }) => body.participant === id).length;
  const consent = picked ?? (known?.consentStated || known?.consent === "none" ? known.consent : null);
  const isWider = consent !== null && widens(known, consent);

  async function submit(): Promise<void> {
    if (!consent) throw new Error("Choose the sharing level that the parent agreed to.");
    if (consent !== "none" && !isConfirmed) throw new Error("Confirm the parent's consent before recording.");
    const read = async (): Promise<Participant | undefined> =>
      (await readRecord(study, participantKind, id))?.body;
    const given = { code, consent, isWideningConfirmed: isWider && isConfirmed };
    await commit(async () => [
      participantKind.put(withConsent(given, await read(), await readWithdrawn(study))),
    ]);
    const participant = await read();
    const refusal = recordingRefusal(participant);
    if (refusal) throw new Error(refusal);
    await onConsent(participant!);
  }

  return (
    <Form action={consent === "none" ? "Store the refusal" : action} onSubmit={submit} onCancel={onCancel}>
      <TextField
        label="Participant"
        hint="A study code such as P01, never a name."
        list={list}
        maxLength={60}
        required
        autoFocus
        value={code}
        onChange={(typed) => {
          setCode(typed);
          setConfirmed(false);
        }}
      />
      <datalist id={list}>
        {participants.slice(0, 100).map(({ body }) => (
          <option key={body.id}>{body.code}</option>
        ))}
      </datalist>
      {known && earlier > 0 && (
        <Notice tone="warning">
          {known.code} already has {counted(earlier, "recording")}. Check that this is the same child.
        </Notice>
      )}
      <RadioGroup
        label="Sharing level"
        options={LEVELS}
        value={consent}
        onChange={(level) => {
          setPicked(level);
          setConfirmed(false);
        }}
      />
      {consent !== "none" && (
        <Checkbox
          label={
            isWider
              ? `A parent or guardian has widened the consent on record from ${known?.consent} to ${consent}`
              : "A parent or guardian has agreed to the recording, at this level"
          }
          hint={isWider ? "It then also covers this participant's earlier videos." : undefined}
          value={isConfirmed}
          onChange={setConfirmed}
        />
      )}
    </Form>
  );
}

import { type ReactNode, useId } from "react";
import { participantKind } from "../../study/records/participant";
import { TextField } from "../../ui/fields";
import { useRecords } from "../common/session";

/** A participant's code, with those already in the study as suggestions. */
export function ParticipantField(props: { value: string; onChange: (value: string) => void }): ReactNode {
  const list = useId();
  const typed = props.value.trim().toLowerCase();
  const suggestions = useRecords(participantKind)
    .filter(({ body }) => body.id.includes(typed))
    .slice(0, 100);
  return (
    <>
      <TextField
        label="Participant"
        hint="A study code such as P01."
        list={list}
        maxLength={60}
        autoFocus
        {...props}
      />
      <datalist id={list}>
        {suggestions.map(({ body }) => (
          <option key={body.id}>{body.code}</option>
        ))}
      </datalist>
    </>
  );
}

import type { ReactNode } from "react";
import type { Lesson } from "../../study/records/lesson";
import { Checkbox, Select, TextField } from "../../ui/fields";
import { PURPOSE_HINTS, PURPOSES } from "./lesson-wording";

/** `round` is as typed, or null for a lesson that is not paired. */
export interface PurposeDraft {
  purpose: Lesson["purpose"];
  round: string | null;
}

export function readPurpose({ purpose, round }: PurposeDraft): Pick<Lesson, "purpose" | "round"> {
  return { purpose, round: round === null ? null : Number(round) };
}

export function PurposeFields(props: {
  draft: PurposeDraft;
  nextRound: number;
  onChange: (draft: PurposeDraft) => void;
}): ReactNode {
  const { draft, onChange } = props;
  const pairedRound = draft.round ?? String(props.nextRound);
  return (
    <>
      <Select
        label="Purpose"
        hint={PURPOSE_HINTS[draft.purpose]}
        options={PURPOSES}
        value={draft.purpose}
        onChange={(purpose) =>
          onChange({ purpose, round: purpose === "qualification" ? pairedRound : draft.round })
        }
      />
      <Checkbox
        label="Paired with another observer"
        hint="Both tablets show the same number and seat."
        value={draft.round !== null}
        disabled={draft.purpose === "qualification" && draft.round !== null}
        onChange={(isPaired) => onChange({ ...draft, round: isPaired ? pairedRound : null })}
      />
      {draft.round !== null && (
        <TextField
          label="Round"
          hint="Enter the same round on both tablets."
          type="number"
          min={1}
          max={999}
          required
          value={draft.round}
          onChange={(round) => onChange({ ...draft, round })}
        />
      )}
    </>
  );
}

import { type ReactNode, useId, useState } from "react";
import type { TrialGrid } from "../../study/video/trial-grid";
import { TextField } from "../../ui/fields";
import { Form } from "../../ui/form";

const USUAL_REASONS = [
  "Child not visible",
  "Adult interfered",
  "Technical fault",
  "Repeated trial",
  "Fussy or inattentive",
];

interface ExclusionFormProps {
  grid: TrialGrid;
  action: string;
  onExclude: (reason: string) => Promise<void>;
  onCancel: () => void;
}

export function ExclusionForm({ grid, action, onExclude, onCancel }: ExclusionFormProps): ReactNode {
  const [reason, setReason] = useState("");
  const list = useId();
  const suggestions = new Set([...grid.exclusions.slice(0, 20).map((it) => it.reason), ...USUAL_REASONS]);
  return (
    <Form
      action={action}
      onSubmit={() => onExclude(reason.trim())}
      onCancel={onCancel}
      isDisabled={!reason.trim()}
    >
      <TextField
        label="Reason"
        hint="It is shared with the team, so leave names out."
        list={list}
        autoFocus
        maxLength={200}
        value={reason}
        onChange={setReason}
      />
      <datalist id={list}>
        {[...suggestions].map((suggestion) => (
          <option key={suggestion}>{suggestion}</option>
        ))}
      </datalist>
    </Form>
  );
}

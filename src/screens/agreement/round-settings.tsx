import { type ReactNode, useState } from "react";
import { type AgreementSettings, agreementSettingsKind } from "../../study/records/agreement-settings";
import { Dialog } from "../../ui/dialog";
import { RadioGroup, TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Muted } from "../../ui/layout";
import { useCommit } from "../common/session";
import { typedNumber } from "./typed-number";

const UNSURE_OPTIONS = [
  { value: "leave-out", label: "Leave them out", hint: "Kappa with ? as a code is shown beside it." },
  { value: "count", label: "Count ? as a code", hint: "Kappa without them is shown beside it." },
] as const;

export function RoundSettings({
  settings,
  onClose,
}: {
  settings: AgreementSettings;
  onClose: () => void;
}): ReactNode {
  const [criterion, setCriterion] = useState(String(settings.criterion));
  const [pairs, setPairs] = useState(String(settings.minimumPairs));
  const [seconds, setSeconds] = useState(String(settings.matchWithinMs / 1000));
  const [unsure, setUnsure] = useState(settings.unsure);
  const commit = useCommit();
  const save = async (): Promise<void> => {
    const changed = {
      criterion: typedNumber("The criterion", criterion, { from: 0, to: 1 }),
      minimumPairs: typedNumber("The minimum of pairs", pairs, { from: 1, to: 100_000, isWhole: true }),
      matchWithinMs: typedNumber("The matching window", seconds, { from: 1, to: 300 }) * 1000,
      unsure,
    };
    await commit([agreementSettingsKind.put(changed)]);
    onClose();
  };
  return (
    <Dialog title="Agreement settings" onClose={onClose}>
      <Form action="Save settings" onSubmit={save} onCancel={onClose}>
        <Muted>They hold for every round of the study, past ones too, and are printed on each record.</Muted>
        <TextField
          label="Criterion"
          hint="The Cohen's kappa that each dimension must reach. BROMP asks for 0.6."
          inputMode="decimal"
          value={criterion}
          onChange={setCriterion}
        />
        <TextField
          label="Minimum pairs"
          hint="A dimension with fewer is not judged."
          inputMode="numeric"
          value={pairs}
          onChange={setPairs}
        />
        <RadioGroup label="Pairs with a ?" options={UNSURE_OPTIONS} value={unsure} onChange={setUnsure} />
        <TextField
          label="Matching window (seconds)"
          hint="In lessons coded without pairing, two looks at a student match if they start this close together."
          inputMode="decimal"
          value={seconds}
          onChange={setSeconds}
        />
      </Form>
    </Dialog>
  );
}

import { type ReactNode, useState } from "react";
import { splitList } from "../../formats/rating-scale";
import { Checkbox, type Option, Select, TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Columns } from "../../ui/layout";
import { TimingFields } from "./report-choices";
import type { TableChoices } from "./table-report";
import { typedNumber } from "./typed-number";

const REPEATS: Option<NonNullable<TableChoices["repeats"]> | "">[] = [
  { value: "", label: "Stop and tell me" },
  { value: "first", label: "Keep the first" },
  { value: "last", label: "Keep the last" },
  { value: "drop", label: "Drop both" },
];
const TIME_UNITS: Option<NonNullable<TableChoices["timeUnit"]> | "">[] = [
  { value: "", label: "As the table shows" },
  { value: "s", label: "Seconds" },
  { value: "ms", label: "Milliseconds" },
];

interface OptionsProps {
  choices: TableChoices;
  onChange: (choices: TableChoices) => void;
}

export function RatingsOptions({ choices, onChange }: OptionsProps): ReactNode {
  const [categories, setCategories] = useState(choices.categories?.join("; ") ?? "");
  const [missing, setMissing] = useState(choices.missing?.join("; ") ?? "");
  const apply = (change: Partial<TableChoices> = {}): void =>
    onChange({ ...choices, categories: splitList(categories), missing: splitList(missing), ...change });
  return (
    <Form action="Apply" onSubmit={apply}>
      <Columns minWidth={220}>
        <TextField
          label="Categories"
          hint="The whole scale in order, unused ones too: low, mid, high"
          value={categories}
          onChange={setCategories}
        />
        <TextField
          label="Also missing"
          hint="Besides blanks and NA, such as 99"
          value={missing}
          onChange={setMissing}
        />
        <Select
          label="A unit rated twice, differently"
          options={REPEATS}
          value={choices.repeats ?? ""}
          onChange={(repeats) => apply({ repeats: repeats || undefined })}
        />
        <Checkbox
          label="The categories have an order"
          hint="Adds weighted kappa and ordinal alpha"
          value={choices.ordinal ?? false}
          onChange={(ordinal) => apply({ ordinal })}
        />
      </Columns>
    </Form>
  );
}

export function EventOptions({ choices, onChange }: OptionsProps): ReactNode {
  const [length, setLength] = useState(choices.lengthMs ? String(choices.lengthMs / 1000) : "");
  const apply = (): void => {
    const seconds = length.trim() && typedNumber("The recording length", length, { from: 0.001, to: 86_400 });
    onChange({ ...choices, lengthMs: seconds ? seconds * 1000 : undefined });
  };
  return (
    <Form action="Apply" onSubmit={apply}>
      <Columns minWidth={200}>
        <Select
          label="Times are in"
          options={TIME_UNITS}
          value={choices.timeUnit ?? ""}
          onChange={(timeUnit) => onChange({ ...choices, timeUnit: timeUnit || undefined })}
        />
        <TimingFields value={choices.timing} onChange={(timing) => onChange({ ...choices, timing })} />
        <TextField
          label="Recording length (s)"
          hint="Where the table gives none"
          inputMode="decimal"
          value={length}
          onChange={setLength}
        />
      </Columns>
    </Form>
  );
}

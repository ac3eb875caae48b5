import type { ReactNode } from "react";
import type { LabelChoice } from "../../study/exchange/data-table";
import type { Audience, DisclosureChoices, Extra } from "../../study/exchange/disclosure";
import type { Study } from "../../study/records/study";
import { Checkbox, FieldGroup, type Option, RadioGroup } from "../../ui/fields";
import { Columns } from "../../ui/layout";

export interface ExportOptionValues extends DisclosureChoices {
  labels: LabelChoice;
}

const LABELS: Option<LabelChoice>[] = [
  { value: "per-coder", label: "Each coder's" },
  {
    value: "original",
    label: "Each coder's, as first coded",
    hint: "Without amendments, as reliability uses them.",
  },
  { value: "final", label: "Final labels", hint: "One value each, by the study's rule." },
];
const AUDIENCES: Option<Audience>[] = [
  { value: "public", label: "Anyone" },
  { value: "scientific", label: "Other researchers" },
  { value: "team", label: "This study's team only" },
];
const EXTRAS: (Option<Extra> & { only?: Study["kind"] })[] = [
  { value: "notes", label: "Notes" },
  { value: "transcripts", label: "Transcripts", only: "video" },
  { value: "file-names", label: "Video file names", only: "video" },
  { value: "class-names", label: "Class names", only: "classroom" },
  { value: "names", label: "Names and logins", hint: "For the team only." },
];

export function ExportOptions(props: {
  kind: Study["kind"];
  value: ExportOptionValues;
  onChange: (value: ExportOptionValues) => void;
}): ReactNode {
  const { kind, value, onChange } = props;
  const { labels, audience, extras } = value;
  const without = (extra: Extra): Extra[] => extras.filter((each) => each !== extra);
  return (
    <Columns minWidth={240}>
      <RadioGroup
        label="Labels"
        options={LABELS}
        value={labels}
        onChange={(chosen) => onChange({ ...value, labels: chosen })}
      />
      <RadioGroup
        label="Who will get it"
        options={AUDIENCES}
        value={audience}
        onChange={(chosen) => onChange({ ...value, audience: chosen, extras: without("names") })}
      />
      <FieldGroup label="Also include what could identify someone">
        {EXTRAS.filter(({ only = kind }) => only === kind).map(({ value: extra, label, hint }) => (
          <Checkbox
            key={extra}
            label={label}
            hint={hint}
            value={extras.includes(extra)}
            disabled={extra === "names" && audience !== "team"}
            onChange={(isOn) => onChange({ ...value, extras: isOn ? [...extras, extra] : without(extra) })}
          />
        ))}
      </FieldGroup>
    </Columns>
  );
}

import type { ReactNode } from "react";
import { Checkbox, FieldGroup, Select } from "../../ui/fields";
import styles from "./detectors.module.css";

interface ColumnProps<Value> {
  label: string;
  header: readonly string[];
  value: Value;
  onChange: (value: Value) => void;
}

/** -1 is no column. */
export function ColumnSelect({
  header,
  value,
  onChange,
  ...field
}: ColumnProps<number> & { hint?: string }): ReactNode {
  const options = [
    { value: "-1", label: "None" },
    ...header.map((_, at) => ({ value: String(at), label: columnName(header, at) })),
  ];
  return (
    <Select
      {...field}
      options={options}
      value={String(value)}
      onChange={(chosen) => onChange(Number(chosen))}
    />
  );
}

export function ColumnChecks({
  label,
  header,
  offered,
  value,
  onChange,
}: ColumnProps<number[]> & { offered: readonly number[] }): ReactNode {
  return (
    <FieldGroup label={label}>
      <div className={styles.checks}>
        {offered.map((column) => (
          <Checkbox
            key={column}
            label={columnName(header, column)}
            value={value.includes(column)}
            onChange={(isOn) =>
              onChange(offered.filter((each) => (each === column ? isOn : value.includes(each))))
            }
          />
        ))}
      </div>
    </FieldGroup>
  );
}

function columnName(header: readonly string[], at: number): string {
  return header[at] || `Column ${at + 1}`;
}

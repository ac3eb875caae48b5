import type { ReactNode } from "react";
import type { Timing } from "../../stats/timed-agreement";
import { Checkbox, Select } from "../../ui/fields";
import { Row } from "../../ui/layout";
import styles from "./report.module.css";

const UNITS_MS = [10, 20, 40, 50, 100, 200, 250, 500, 1000, 2000, 5000, 10_000];
const TOLERANCES_MS = [0, 50, 100, 200, 250, 500, 1000, 2000, 3000, 5000, 10_000];

/** Shows only where there is a choice to make. */
export function CoderChoice(props: {
  coders: readonly { id: string; name: string }[];
  without: readonly string[];
  onChange: (without: string[]) => void;
}): ReactNode {
  const { coders, without, onChange } = props;
  if (coders.length <= 2 && without.length === 0) return null;
  return (
    <fieldset className={styles.coders}>
      <legend>Coders</legend>
      <Row gap={4}>
        {coders.map(({ id, name }) => (
          <Checkbox
            key={id}
            label={name}
            value={!without.includes(id)}
            onChange={(isCompared) =>
              onChange(isCompared ? without.filter((other) => other !== id) : [...without, id])
            }
          />
        ))}
      </Row>
    </fieldset>
  );
}

export function TimingFields({
  value,
  onChange,
}: {
  value: Timing;
  onChange: (value: Timing) => void;
}): ReactNode {
  const field = (label: string, key: keyof Timing, choicesMs: number[]): ReactNode => (
    <Select
      label={label}
      options={choicesMs.map((ms) => ({
        value: String(ms),
        label: ms < 1000 ? `${ms} ms` : `${ms / 1000} s`,
      }))}
      value={String(value[key])}
      onChange={(ms) => onChange({ ...value, [key]: Number(ms) })}
    />
  );
  return (
    <>
      {field("Time unit", "unitMs", UNITS_MS)}
      {field("Onset tolerance", "toleranceMs", TOLERANCES_MS)}
    </>
  );
}

import { clsx } from "clsx";
import { type ComponentProps, type ReactNode, useId } from "react";
import styles from "./fields.module.css";

// Native controls: tablets give them their own pickers and keyboards, and they add nothing to the download.

interface FieldProps {
  label: string;
  /** Keeps the label for screen readers only, as in a table row. */
  hideLabel?: boolean;
  hint?: ReactNode;
  error?: string | null;
  className?: string;
}

interface Controlled<Value> {
  value: Value;
  onChange: (value: Value) => void;
}

export interface Option<Value extends string> {
  value: Value;
  label: string;
  hint?: string;
}

type Native<Tag extends "input" | "textarea" | "select"> = Omit<ComponentProps<Tag>, "value" | "onChange">;

// Browsers may send spell-checked text to their makers, and autofill would offer one child's name for another.
const PRIVATE_TYPING = { autoComplete: "off", spellCheck: false };

export function TextField(props: FieldProps & Controlled<string> & Native<"input">): ReactNode {
  const { frame, control } = useField(props);
  return frame(<input {...PRIVATE_TYPING} {...control} />);
}

export function TextArea(props: FieldProps & Controlled<string> & Native<"textarea">): ReactNode {
  const { frame, control } = useField(props);
  return frame(<textarea rows={3} {...PRIVATE_TYPING} {...control} />);
}

export function Select<Value extends string>({
  options,
  onChange,
  ...props
}: FieldProps & Controlled<Value> & Native<"select"> & { options: readonly Option<Value>[] }): ReactNode {
  const { frame, control } = useField({ ...props, onChange: (value: string) => onChange(value as Value) });
  return frame(
    <select {...control}>
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>,
  );
}

export function Checkbox({
  label,
  hint,
  value,
  onChange,
  ...input
}: Pick<FieldProps, "label" | "hint"> & Controlled<boolean> & Native<"input">): ReactNode {
  return (
    <Choice label={label} hint={hint}>
      <input
        {...input}
        type="checkbox"
        checked={value}
        onChange={(event) => onChange(event.target.checked)}
      />
    </Choice>
  );
}

export function RadioGroup<Value extends string>(props: {
  label: string;
  value: Value | null;
  onChange: (value: Value) => void;
  options: readonly Option<Value>[];
}): ReactNode {
  const name = useId();
  return (
    <FieldGroup label={props.label}>
      {props.options.map(({ value, label, hint }) => (
        <Choice key={value} label={label} hint={hint}>
          <input
            type="radio"
            name={name}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
        </Choice>
      ))}
    </FieldGroup>
  );
}

export function FieldGroup({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className={styles.field}>
      <legend className={styles.label}>{label}</legend>
      {children}
    </fieldset>
  );
}

function Choice({
  label,
  hint,
  children,
}: {
  label: string;
  hint: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <label className={styles.choice}>
      {children}
      <span>
        {label} {hint && <span className={styles.hint}>{hint}</span>}
      </span>
    </label>
  );
}

function useField<Props extends FieldProps & { onChange: (value: string) => void }>(props: Props) {
  const { label, hideLabel, hint, error, className, onChange, ...native } = props;
  const id = useId();
  const note = error ?? hint;
  const control = {
    ...native,
    id,
    className: styles.control,
    "aria-invalid": Boolean(error),
    "aria-describedby": note ? `${id}-note` : undefined,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  const frame = (element: ReactNode): ReactNode => (
    <div className={clsx(styles.field, className)}>
      <label htmlFor={id} className={hideLabel ? styles.hidden : styles.label}>
        {label}
      </label>
      {element}
      {note && (
        <span
          id={`${id}-note`}
          className={error ? styles.error : styles.hint}
          role={error ? "alert" : undefined}
        >
          {note}
        </span>
      )}
    </div>
  );
  return { frame, control };
}

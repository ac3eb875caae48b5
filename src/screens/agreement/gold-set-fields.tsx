import type { ReactNode } from "react";
import type { GoldSet } from "../../study/records/gold";
import { TextField } from "../../ui/fields";
import { Columns } from "../../ui/layout";
import { typedNumber } from "./typed-number";

export interface TypedGoldSet {
  name: string;
  passMark: string;
}

export function GoldSetFields({
  value,
  onChange,
}: {
  value: TypedGoldSet;
  onChange: (value: TypedGoldSet) => void;
}): ReactNode {
  return (
    <Columns minWidth={200}>
      <TextField label="Name" value={value.name} onChange={(name) => onChange({ ...value, name })} />
      <TextField
        label="Pass mark (%)"
        hint="For the cues, and for the overall label."
        inputMode="numeric"
        value={value.passMark}
        onChange={(passMark) => onChange({ ...value, passMark })}
      />
    </Columns>
  );
}

export function readGoldSet(id: string, { name, passMark }: TypedGoldSet): GoldSet {
  if (!name.trim()) throw new Error("Give the gold set a name.");
  return {
    id,
    name: name.trim(),
    passMark: typedNumber("The pass mark", passMark, { from: 1, to: 100, isWhole: true }) / 100,
  };
}

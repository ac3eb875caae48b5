import type { ReactNode } from "react";
import type { Doubt } from "../../study/classroom/roster-plan";
import { Checkbox } from "../../ui/fields";
import { Notice } from "../../ui/notice";
import { KeyActions } from "../common/study-key";

const REASONS: Record<Doubt, string> = {
  "no key":
    "Without the study key, this device cannot tell whether a new name is already in the study, has refused consent " +
    "or has withdrawn. Nor will another device give it the same study code.",
  "other key":
    "Some children were added with a key that this device lacks, so a new name may be one of them, even one who has " +
    "withdrawn. Name them on the roster first, or enter that device's key.",
  imported:
    "An import has already added a child of one of these names, outside this class. If it is the same child, put " +
    "their study code in the list.",
};

interface DoubtfulNewcomersProps {
  doubt: Doubt;
  areNew: boolean;
  onChange: (areNew: boolean) => void;
}

/** Asks before adding names that the study may already have under other codes. */
export function DoubtfulNewcomers({ doubt, areNew, onChange }: DoubtfulNewcomersProps): ReactNode {
  return (
    <>
      <Notice tone="warning">{REASONS[doubt]}</Notice>
      <KeyActions />
      <Checkbox
        label="I have checked: new to the study, and not withdrawn"
        value={areNew}
        onChange={onChange}
      />
    </>
  );
}

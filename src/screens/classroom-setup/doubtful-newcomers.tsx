import type { ReactNode } from "react";
import type { Doubt } from "../../study/classroom/roster-plan";
import { Checkbox } from "../../ui/fields";
import { Notice } from "../../ui/notice";
import { KeyActions } from "../common/study-key";

const REASONS: Record<Doubt, string> = {
  "no key":
    "Without the study key, this device cannot tell whether a new name is already in the study, has refused consent " +
    "or has withdrawn. Nor will another device give it the same study code.",
  "lost key":
    "A study key was lost, so this device cannot tell whether a new name is a child who has withdrawn.",
  "nameless seats":
    "The class has students whose names this device lacks, and who match nobody in the list. If a new name is one " +
    "of them, name that student on the roster first.",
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

import type { ReactNode } from "react";
import { type Progress, progressOf } from "../../study/dot-task/run-plan";
import { bodies } from "../../study/record-kind";
import { conditionKind } from "../../study/records/dot-task";
import { recordingDraftKind } from "../../study/records/recording";
import { trialKind } from "../../study/records/trial";
import { RadioGroup } from "../../ui/fields";
import { Notice } from "../../ui/notice";
import { counted } from "../../ui/wording";
import { useDotTaskSettings } from "../common/dot-task/task-settings";
import { useRecord, useRecords } from "../common/session";

const FIRST_COUNTS =
  "Where a trial is done twice, only the first counts, unless you exclude that under Trials.";

/** It includes a recording that has yet to be recovered. */
export function useProgress(participant: string): Progress {
  const isTheirs = (each: { participant: string }): boolean => each.participant === participant;
  const trials = bodies(useRecords(trialKind)).filter(isTheirs);
  const drafts = bodies(useRecords(recordingDraftKind)).filter((draft) => isTheirs(draft) && !draft.added);
  const takes = [...trials, ...drafts.flatMap(({ spans }) => spans)];
  return progressOf(useRecord(conditionKind, participant)?.body, takes, useDotTaskSettings());
}

interface RunChoiceProps {
  code: string;
  progress: Progress;
  isAfresh: boolean;
  onChange: (isAfresh: boolean) => void;
}

/** Where a child who has played before begins. */
export function RunChoice({ code, progress, isAfresh, onChange }: RunChoiceProps): ReactNode {
  if (progress.kind === "new") return null;
  if (progress.kind !== "unfinished")
    return (
      <Notice tone="warning">
        {progress.kind === "finished"
          ? `${code} has done every trial. If this is another child, go back and correct the code.`
          : `${code} began with other settings. To carry on, set them back. Otherwise the game starts again.`}{" "}
        {FIRST_COUNTS}
      </Notice>
    );
  const { next, left, total } = progress;
  return (
    <RadioGroup
      label={`${code} has done ${total - left} of ${counted(total, "trial")}`}
      options={[
        {
          value: "rest",
          label: `Carry on from trial ${next}`,
          hint: `${counted(left, "trial")} to go, in the same order and with no practice.`,
        },
        { value: "all", label: "Start again", hint: FIRST_COUNTS },
      ]}
      value={isAfresh ? "all" : "rest"}
      onChange={(value) => onChange(value === "all")}
    />
  );
}

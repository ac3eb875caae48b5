import { useSuspenseQuery } from "@tanstack/react-query";
import { max, rollup } from "d3-array";
import { useMemo } from "react";
import { naturalKey } from "../../study/ids";
import { bodies } from "../../study/record-kind";
import { trialKind } from "../../study/records/trial";
import { useRecords, useSession } from "../common/session";
import { codesQuery } from "./stock";

/** The highest number among a participant's trials that have video, by their code or name. */
export function useLastTrialNumber(exceptId?: string): (participant: string) => number {
  const codes = useSuspenseQuery(codesQuery(useSession().study.id)).data;
  const trials = useRecords(trialKind);
  return useMemo(() => {
    const filmed = bodies(trials).filter(
      ({ id, footage, name }) => footage && id !== exceptId && /^\d+$/.test(name),
    );
    const last = rollup(
      filmed,
      (theirs) => max(theirs, ({ name }) => Number(name)),
      (trial) => trial.participant,
    );
    return (participant) => last.get(naturalKey(codes.get(naturalKey(participant)) ?? "")) ?? 0;
  }, [codes, trials, exceptId]);
}

import { useSuspenseQuery } from "@tanstack/react-query";
import { studyQuery } from "../../store/queries";
import { readBodies } from "../../store/reads";
import { naturalOrder } from "../../study/natural-order";
import { participantKind } from "../../study/records/participant";
import { type Trial, trialKind } from "../../study/records/trial";
import { useSession } from "../common/session";

/** `code` is the participant's study code. */
export type ListedTrial = Trial & { code: string };

/** Every trial that a model may be run on, with or without video, in order of child. */
export function useListedTrials(): ListedTrial[] {
  const { id } = useSession().study;
  const read = async (): Promise<ListedTrial[]> => {
    const [trials, participants] = await Promise.all([
      readBodies(id, trialKind),
      readBodies(id, participantKind),
    ]);
    const codes = new Map(
      participants.filter(({ consent }) => consent !== "none").map((each) => [each.id, each.code]),
    );
    return trials
      .filter(({ exclusion, participant }) => exclusion === null && codes.has(participant))
      .map((trial) => ({ ...trial, code: codes.get(trial.participant)! }))
      .sort((a, b) => naturalOrder(a.code, b.code) || naturalOrder(a.name, b.name));
  };
  return useSuspenseQuery(studyQuery(id, ["listed-trials"], [trialKind, participantKind], read)).data;
}

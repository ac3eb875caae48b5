import { useSuspenseQuery } from "@tanstack/react-query";
import { type StoreQuery, studyQuery } from "../../../store/queries";
import { readBodies } from "../../../store/reads";
import { assignmentKind } from "../../../study/records/assignment";
import { goldTaskKind } from "../../../study/records/gold";
import { participantKind } from "../../../study/records/participant";
import { suggestionKind } from "../../../study/records/suggestion";
import { trialKind } from "../../../study/records/trial";
import { type CodableTrial, queueOf, type QueueSources } from "../../../study/video/queue";
import { useSession } from "../session";

export const QUEUE_KINDS = [trialKind, participantKind, assignmentKind, goldTaskKind, suggestionKind];

/** The session's coder's trials, in their order. Saving a label does not read it again. */
export function useQueue(): CodableTrial[] {
  const { study, coder } = useSession();
  return useSuspenseQuery(queueQuery(study.id, coder.id)).data;
}

export function queueQuery(study: string, coder: string): StoreQuery<CodableTrial[]> {
  const read = async (): Promise<CodableTrial[]> => queueOf(coder, await readQueueSources(study));
  return studyQuery(study, ["queue", coder], QUEUE_KINDS, read);
}

export async function readQueueSources(study: string): Promise<QueueSources> {
  const [trials, participants, assignments, gold, suggestions] = await Promise.all([
    readBodies(study, trialKind),
    readBodies(study, participantKind),
    readBodies(study, assignmentKind),
    readBodies(study, goldTaskKind),
    readBodies(study, suggestionKind),
  ]);
  return { study, trials, participants, assignments, gold, suggestions };
}

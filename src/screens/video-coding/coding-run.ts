import { useSuspenseQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { recordsQuery, studyQuery } from "../../store/queries";
import { queryClient } from "../../store/query-client";
import { labelKind } from "../../study/records/label";
import type { CodableTrial } from "../../study/video/queue";
import { QueueProgress } from "../../study/video/queue-progress";
import { useSession } from "../common/session";
import { QUEUE_KINDS, queueQuery } from "../common/video/queue";

/** Progress is read as the screen opens and then kept in step by hand, so a save never reads other labels. */
export function useRunProgress(): QueueProgress<CodableTrial> {
  const { study, coder } = useSession();
  const read = async (): Promise<QueueProgress<CodableTrial>> => {
    const [queue, labels] = await Promise.all([
      queryClient.fetchQuery(queueQuery(study.id, coder.id)),
      queryClient.fetchQuery(recordsQuery(study.id, labelKind, coder.id)),
    ]);
    return new QueueProgress(queue, labels);
  };
  const query = studyQuery(study.id, ["run", coder.id], QUEUE_KINDS, read);
  useEffect(() => () => queryClient.removeQueries({ queryKey: ["study", study.id, "run"] }), [study.id]);
  return useSuspenseQuery(query).data;
}

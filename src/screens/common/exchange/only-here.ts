import { useQuery } from "@tanstack/react-query";
import { countUnsent, OUTBOX } from "../../../store/outbox";
import { studyQuery } from "../../../store/queries";
import { syncServerKind } from "../../../study/records/sync-server";
import { useSession } from "../session";
import { useUnbackedRevisions } from "./backup-state";

/** At most how many revisions are in neither a backup nor a sync server. Undefined while they are counted. */
export function useOnlyHere(): { count: number | undefined; isSynced: boolean } {
  const study = useSession().study.id;
  const { stored, unbacked } = useUnbackedRevisions();
  const unsent = useQuery(
    studyQuery(study, ["unsent"], [OUTBOX, syncServerKind], () => countUnsent(study)),
  ).data;
  const isCounted = stored !== undefined && unsent !== undefined;
  return {
    count: isCounted ? Math.min(unbacked, unsent ?? Infinity) : undefined,
    isSynced: typeof unsent === "number",
  };
}

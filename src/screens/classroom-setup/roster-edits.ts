import { readRoster } from "../../store/roster";
import type { Roster } from "../../study/classroom/roster";
import type { Change } from "../../study/record-kind";
import { useCommit, useSession } from "../common/session";

/** Commits an edit made from the roster as it is stored at that moment, not as the screen last drew it. */
export function useRosterEdit(): (edit: (roster: Roster) => Change[] | Promise<Change[]>) => Promise<void> {
  const { study } = useSession();
  const commit = useCommit();
  return (edit) => commit(async () => await edit(await readRoster(study.id)));
}

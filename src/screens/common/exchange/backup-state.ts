import { useQuery } from "@tanstack/react-query";
import { studyQuery } from "../../../store/queries";
import { countRevisions } from "../../../store/reads";
import { type Backup, backupKind } from "../../../study/records/backup";
import { useRecord, useSession } from "../session";

/** The last backup from this device, and how many revisions it lacks. `stored` is undefined while they are counted. */
export function useUnbackedRevisions(): {
  backup: Backup | undefined;
  stored: number | undefined;
  unbacked: number;
} {
  const study = useSession().study.id;
  const backup = useRecord(backupKind)?.body;
  const stored = useQuery(studyQuery(study, ["revisions"], "all", () => countRevisions(study))).data;
  return { backup, stored, unbacked: stored === undefined ? 0 : stored - (backup?.revisions ?? 0) };
}

import { useQuery, useSuspenseQuery } from "@tanstack/react-query";
import { studyQuery } from "../../../store/queries";
import { countRevisions, readBodies, readRecord } from "../../../store/reads";
import { type Backup, backupKind } from "../../../study/records/backup";
import { clipKind } from "../../../study/records/clip";
import { type Recording, unsavedRecordingKind } from "../../../study/records/recording";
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

/** Recordings made here that have been neither saved nor put in a full backup, and are still in the study. */
export function useUnsavedRecordings(): Recording[] {
  const study = useSession().study.id;
  const read = async (): Promise<Recording[]> => {
    const unsaved = await readBodies(study, unsavedRecordingKind);
    const clips = await Promise.all(unsaved.map(({ clip }) => readRecord(study, clipKind, clip)));
    return unsaved.filter((_, index) => clips[index]);
  };
  return useSuspenseQuery(studyQuery(study, ["unsaved recordings"], [unsavedRecordingKind, clipKind], read))
    .data;
}

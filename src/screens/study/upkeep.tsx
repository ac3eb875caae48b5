import { lazy, type ReactNode, useState } from "react";
import { backupFolderKind } from "../../study/records/backup";
import { recordingDraftKind } from "../../study/records/recording";
import { erasureKind, withdrawalKind } from "../../study/records/withdrawal";
import { useRecord, useRecords } from "../common/session";

const ErasurePrompt = lazy(async () => ({ default: (await import("./erasure-prompt")).ErasurePrompt }));
const FolderBackup = lazy(async () => ({ default: (await import("./folder-backup")).FolderBackup }));
const RecordingRecovery = lazy(async () => ({
  default: (await import("../common/camera/recording-recovery")).RecordingRecovery,
}));

/** What a study needs seen to on any tab. Each part loads only where it has something to do. */
export function Upkeep(): ReactNode {
  const folder = useRecord(backupFolderKind)?.body;
  const erased = new Set(useRecords(erasureKind).map(({ body }) => body.participant));
  const unerased = useRecords(withdrawalKind).flatMap(({ body }) =>
    erased.has(body.participant) ? [] : body.participant,
  );
  const hasDrafts = useRecords(recordingDraftKind).length > 0;
  const [hadDrafts, setHadDrafts] = useState(false);
  if (hasDrafts && !hadDrafts) setHadDrafts(true);
  return (
    <>
      {hadDrafts && <RecordingRecovery />}
      {unerased.length > 0 && <ErasurePrompt participants={unerased} />}
      {folder && <FolderBackup {...folder} />}
    </>
  );
}

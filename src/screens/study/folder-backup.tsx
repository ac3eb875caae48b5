import { type ReactNode, useEffect, useEffectEvent } from "react";
import { mayWriteTo, writeInto } from "../../device/backup-folder";
import { Button } from "../../ui/button";
import { Row } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { useTask } from "../../ui/task";
import { useUnbackedRevisions } from "../common/exchange/backup-state";
import { backUp } from "../common/exchange/bundles";
import { useSession } from "../common/session";

const QUIET_MS = 3000;

/** Backs the study up whenever it has changed and gone quiet. It lives on the tabs, so it never runs during coding. */
export function FolderBackup({ handle, tag }: { handle: FileSystemDirectoryHandle; tag: string }): ReactNode {
  const { study } = useSession();
  const { unbacked, stored } = useUnbackedRevisions();
  const task = useTask(async (controls, ask: boolean) => {
    if (!(await mayWriteTo(handle, ask))) throw new Error("The browser needs your permission again.");
    // One file a day, so that a mistake today leaves yesterday's whole.
    const deliver = (file: File): Promise<boolean> =>
      writeInto(handle, file.name.replace(/-\d{4}\.cuebook$/, ".cuebook"), file).then(() => true);
    await backUp(study, tag, controls, { deliver });
  });
  const start = useEffectEvent(() => task.start(false));
  const isDue = unbacked > 0 && !task.isRunning && !task.error;
  useEffect(() => {
    if (!isDue) return undefined;
    const timer = setTimeout(start, QUIET_MS);
    return () => clearTimeout(timer);
  }, [isDue, stored]);

  return (
    task.error && (
      <Notice tone="warning">
        <Row justify="space-between">
          <span>
            The automatic backup to “{handle.name}” has stopped. {task.error.message}
          </span>
          <Button onPress={() => task.start(true)}>Resume backups</Button>
        </Row>
      </Notice>
    )
  );
}

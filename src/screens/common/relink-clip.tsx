import type { ReactNode } from "react";
import { askPermission } from "../../device/file-links";
import { readRecords } from "../../store/reads";
import { bodies } from "../../study/record-kind";
import { clipPlaceKind, linkRootKind } from "../../study/records/clip-place";
import { Button } from "../../ui/button";
import { DropZone } from "../../ui/drop-zone";
import type { PickedFile } from "../../ui/dropped-files";
import { Row, Stack } from "../../ui/layout";
import { ErrorNotice, Notice } from "../../ui/notice";
import { TaskStatus } from "../../ui/progress";
import { useTask } from "../../ui/task";
import { counted } from "../../ui/wording";
import { takeClips } from "./clip-intake";
import { useCommit, useRecords, useSession } from "./session";

/**
 * Finds the study's videos among dropped files by their content, and shows no file name, so any coder may use it.
 * A query that watches `clipPlaceKind` runs again when it has found some.
 */
export function RelinkClip({ onRelinked }: { onRelinked?: () => void }): ReactNode {
  const { study, coder } = useSession();
  const relink = useTask(async (controls, files: PickedFile[]) => {
    const report = await takeClips({ study: study.id, author: coder.id }, files, "relink", controls);
    onRelinked?.();
    return report;
  });
  const report = relink.result;
  return (
    <Stack>
      <DropZone
        label="Drop the folder with the study's videos here"
        hint="They are recognised by their content, whatever they are called now. Other files are left alone."
        takes="folders"
        onFiles={relink.start}
        isDisabled={relink.isRunning}
      />
      <AllowLinks onAllowed={onRelinked} />
      <TaskStatus task={relink} label="Looking for the videos" />
      {report && report.relinked > 0 && (
        <Notice tone="success">Found {counted(report.relinked, "video")}.</Notice>
      )}
      {report?.relinked === 0 && (
        <Notice tone="warning">
          None of those files is a missing video of this study. A converted or trimmed copy counts as another
          video: use the original files.
        </Notice>
      )}
    </Stack>
  );
}

/** The browser forgets its permission to read linked files, and asks again only after a click. */
function AllowLinks({ onAllowed }: { onAllowed?: () => void }): ReactNode {
  const { study } = useSession();
  const commit = useCommit();
  const roots = bodies(useRecords(linkRootKind));
  const allow = useTask(async () => {
    for (const { handle } of roots) await askPermission(handle);
    // Saving the links again makes the screens that wait for them read once more.
    await commit(async () =>
      bodies(await readRecords(study.id, clipPlaceKind)).map((it) => clipPlaceKind.put(it)),
    );
    onAllowed?.();
  });
  if (roots.length === 0) return null;
  return (
    <>
      <Row>
        <Button onPress={() => allow.start()}>Allow access to the linked videos</Button>
      </Row>
      <ErrorNotice error={allow.error} />
    </>
  );
}

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { askPermission, needsPermission } from "../../../device/file-links";
import { studyQuery } from "../../../store/queries";
import { readBodies } from "../../../store/reads";
import { type Change } from "../../../study/record-kind";
import { clipPlaceKind, linkRootKind } from "../../../study/records/clip-place";
import { Button } from "../../../ui/button";
import { DropZone } from "../../../ui/drop-zone";
import type { PickedFile } from "../../../ui/dropped-files";
import { Row, Stack } from "../../../ui/layout";
import { ErrorNotice, Notice } from "../../../ui/notice";
import { TaskStatus } from "../../../ui/progress";
import { useTask } from "../../../ui/task";
import { counted } from "../../../ui/wording";
import { useCommit, useSession } from "../session";
import { takeClips } from "./clip-intake";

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

/** The browser forgets its permission to read linked files, and asks again only after a click: one for each drop. */
function AllowLinks({ onAllowed }: { onAllowed?: () => void }): ReactNode {
  const study = useSession().study.id;
  const commit = useCommit();
  const { data: locked } = useQuery(
    studyQuery(study, ["locked-link"], [clipPlaceKind], () => findLockedLink(study)),
  );
  const allow = useTask(async (_, { handle, places }: LockedLink) => {
    await askPermission(handle);
    // Saving the links again makes the screens that wait for them read once more.
    await commit(places);
    onAllowed?.();
  });
  if (!locked) return null;
  return (
    <>
      <Row justify="center">
        <Button variant="primary" onPress={() => allow.start(locked)}>
          Allow access to the linked videos
        </Button>
      </Row>
      <ErrorNotice error={allow.error} />
    </>
  );
}

interface LockedLink {
  handle: FileSystemHandle;
  places: Change[];
}

async function findLockedLink(study: string): Promise<LockedLink | null> {
  for (const { id, handle } of await readBodies(study, linkRootKind)) {
    if (!(await needsPermission(handle))) continue;
    const places = (await readBodies(study, clipPlaceKind)).filter(
      ({ place }) => place.kind === "link" && place.root === id,
    );
    if (places.length > 0) return { handle, places: places.map((place) => clipPlaceKind.put(place)) };
  }
  return null;
}

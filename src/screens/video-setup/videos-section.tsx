import type { ReactNode } from "react";
import { clipKind, clipNameKind } from "../../study/records/clip";
import { trialKind } from "../../study/records/trial";
import { DropZone } from "../../ui/drop-zone";
import type { PickedFile } from "../../ui/dropped-files";
import { Card } from "../../ui/layout";
import { Loading } from "../../ui/loading";
import { TaskStatus } from "../../ui/progress";
import { useTask } from "../../ui/task";
import { takeClips } from "../common/video/clip-intake";
import { RunTaskLink } from "./collect-section";
import { IntakeSummary } from "./intake-summary";
import { useAuthorship, useWorkerRead } from "./setup-tasks";
import { StorageCard } from "./storage-card";
import { WaitingCard } from "./waiting-card";

export function VideosSection(): ReactNode {
  const authorship = useAuthorship();
  const add = useTask((controls, files: PickedFile[]) => takeClips(authorship, files, "add", controls));
  return (
    <>
      <Card
        title="Add videos"
        description="They stay on this device. Their file names never go into a bundle or an export."
      >
        <DropZone
          label="Drop videos or a folder here"
          hint="MP4, MOV, WebM or MKV, each up to 4 hours or 8 GB."
          takes="folders"
          onFiles={add.start}
          isDisabled={add.isRunning}
        />
        <TaskStatus task={add} label="Adding videos" />
        {add.result && <IntakeSummary report={add.result} />}
      </Card>
      {/* Each saved batch would have these read the whole study again. */}
      {!add.isRunning && (
        <Loading>
          <AddedVideos />
        </Loading>
      )}
    </>
  );
}

function AddedVideos(): ReactNode {
  const { clips, total } = useWorkerRead("waiting", [clipKind, clipNameKind, trialKind], (api, study) =>
    api.waiting(study),
  );
  if (total === 0)
    return (
      <Card
        title="No videos yet?"
        description="Record your own: a child plays a short game in front of this device's camera."
        actions={<RunTaskLink />}
      />
    );
  return (
    <>
      <WaitingCard clips={clips} />
      <Loading>
        <StorageCard />
      </Loading>
    </>
  );
}

import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { shareOrDownload } from "../../device/downloads";
import type { LessonRun } from "../../study/classroom/lesson-run";
import type { Lesson } from "../../study/records/lesson";
import { Button } from "../../ui/button";
import { Muted } from "../../ui/layout";
import { ErrorNotice } from "../../ui/notice";
import { useTask } from "../../ui/task";
import { exportName } from "../common/exchange/export-name";
import { useSession } from "../common/session";

/** The way out for a lesson that this browser will not store. */
export function RescuePanel({ lesson, run }: { lesson: Lesson; run: LessonRun }): ReactNode {
  const { study } = useSession();
  const task = useTask(async () => {
    const bundle = await (await import("./rescue-bundle")).rescueBundle(study.id, lesson, run);
    return shareOrDownload(new File([bundle], exportName(study, "unsaved lesson", "cuebook")));
  });
  return (
    <>
      <Button variant="primary" onPress={() => task.start()} isPending={task.isRunning}>
        <Download aria-hidden /> Download this lesson
      </Button>
      <Muted>
        {task.result
          ? "Downloaded. Import the file on a device that has this study."
          : "The file holds every tap so far, saved or not."}
      </Muted>
      <ErrorNotice error={task.error} />
    </>
  );
}

import { Download } from "lucide-react";
import type { ReactNode } from "react";
import type { Recording } from "../../../study/records/recording";
import { Button, type Looks } from "../../../ui/button";
import { ErrorNotice } from "../../../ui/notice";
import { useTask } from "../../../ui/task";
import { useSession } from "../session";
import { saveRecording } from "./recording-tasks";

/** Saves a recording outside the browser, after which it no longer counts as being in no backup. */
export function SaveRecordingButton(
  props: Looks & { recording: Recording; children?: ReactNode },
): ReactNode {
  const { recording, variant, children = "Save the recording" } = props;
  const { study } = useSession();
  const task = useTask(() => saveRecording(study.id, recording));
  return (
    <>
      <Button variant={variant} onPress={() => task.start()} isPending={task.isRunning}>
        <Download aria-hidden /> {children}
      </Button>
      <ErrorNotice error={task.error} />
    </>
  );
}

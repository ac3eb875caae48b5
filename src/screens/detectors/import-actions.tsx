import type { ReactNode } from "react";
import { Button } from "../../ui/button";
import { Row } from "../../ui/layout";
import { TaskStatus } from "../../ui/progress";
import type { Task } from "../../ui/task";

interface ImportActionsProps {
  task: Task<[], unknown>;
  /** What is shown while the task runs. */
  progress: string;
  action?: string;
  leave?: string;
  onLeave: () => void;
}

/** An import dialog's two buttons or, while its task runs, the progress and Cancel. */
export function ImportActions({
  task,
  progress,
  action = "Import",
  leave = "Cancel",
  onLeave,
}: ImportActionsProps): ReactNode {
  return (
    <>
      <TaskStatus task={task} label={progress} />
      {!task.isRunning && (
        <Row justify="end" gap={2}>
          <Button onPress={onLeave}>{leave}</Button>
          <Button variant="primary" onPress={() => task.start()}>
            {action}
          </Button>
        </Row>
      )}
    </>
  );
}

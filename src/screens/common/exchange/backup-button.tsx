import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { Button, type Looks } from "../../../ui/button";
import { Row, Stack } from "../../../ui/layout";
import { Notice } from "../../../ui/notice";
import { TaskStatus } from "../../../ui/progress";
import { useTask } from "../../../ui/task";
import { useSession } from "../session";

/** Exports the whole study as a bundle, through the share sheet or as a download. */
export function BackupButton({
  children = "Back up now",
  variant,
}: Looks & { children?: ReactNode }): ReactNode {
  const { study, coder } = useSession();
  const task = useTask(async (controls) => (await import("./bundles")).backUp(study, coder.name, controls));
  return (
    <Stack gap={3}>
      <Row>
        <Button variant={variant} onPress={() => task.start()} isPending={task.isRunning}>
          <Download aria-hidden /> {children}
        </Button>
      </Row>
      <TaskStatus task={task} label="Writing the bundle" />
      {task.result && <Notice tone="success">Bundle exported. Keep a copy away from this device.</Notice>}
    </Stack>
  );
}

import type { ReactNode } from "react";
import { Button } from "../../ui/button";
import { Row, Stack } from "../../ui/layout";
import { ErrorNotice, Notice } from "../../ui/notice";
import { useTask } from "../../ui/task";
import { eraseParticipant } from "../common/erasure";
import { useSession } from "../common/session";

/** Asks this device's user to erase participants who were withdrawn on another. */
export function ErasurePrompt({ participants }: { participants: string[] }): ReactNode {
  const { study, coder } = useSession();
  const task = useTask(async () => {
    for (const participant of participants)
      await eraseParticipant({ study: study.id, author: coder.id }, participant);
  });
  return (
    <Notice tone="warning">
      <Stack gap={2}>
        <Row justify="space-between">
          <span>
            Consent was withdrawn for {participants.join(", ").toUpperCase()}. They are hidden. Erase their
            labels, name, videos and features from this device, and delete any bundle that you have kept.
          </span>
          <Button variant="danger" onPress={() => task.start()} isPending={task.isRunning}>
            Erase from this device
          </Button>
        </Row>
        <ErrorNotice error={task.error} />
      </Stack>
    </Notice>
  );
}

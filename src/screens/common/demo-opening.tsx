import { useNavigate } from "@tanstack/react-router";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import type { Coder } from "../../study/records/coder";
import type { Study } from "../../study/records/study";
import { Button, LinkButton } from "../../ui/button";
import { Card, Page, Row } from "../../ui/layout";
import { TaskStatus } from "../../ui/progress";
import { type TaskControls, useTask } from "../../ui/task";
import { AppBar } from "./app-bar";
import { setGuideShown } from "./guide-state";
import { pickCoder } from "./picked-coder";

interface DemoOpeningProps {
  study: Study;
  lead: Coder;
  /** Stores the study, unless it is here already with whatever the user has tried in it. */
  make: (controls: TaskControls) => Promise<void>;
  /** What is in it. */
  children: ReactNode;
}

/** Makes a demo study, and opens it as its lead with the guide showing. */
export function DemoOpening({ study, lead, make, children }: DemoOpeningProps): ReactNode {
  const navigate = useNavigate();
  const open = useTask(async (controls) => {
    await make(controls);
    controls.signal.throwIfAborted();
    pickCoder(study.id, lead.id);
    setGuideShown(study.id, true);
    await navigate({ to: "/study/$studyId/code", params: { studyId: study.id }, replace: true });
  });
  const start = useEffectEvent(() => open.start());
  useEffect(() => start(), []);
  return (
    <>
      <AppBar />
      <Page>
        <h1>{study.title}</h1>
        <Card title="A simulated study" description={children}>
          <TaskStatus task={open} label="Making it in this browser" />
          {!open.isRunning && (
            <Row gap={2}>
              <Button variant="primary" onPress={() => open.start()}>
                Open the demo
              </Button>
              <LinkButton to="/">All studies</LinkButton>
            </Row>
          )}
        </Card>
      </Page>
    </>
  );
}

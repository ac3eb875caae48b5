import { useNavigate } from "@tanstack/react-router";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { Button, LinkButton } from "../../ui/button";
import { Card, Page, Row } from "../../ui/layout";
import { TaskStatus } from "../../ui/progress";
import { useTask } from "../../ui/task";
import { AppBar } from "../common/app-bar";
import { pickCoder } from "../common/picked-coder";
import { makeDemo } from "./demo-making";
import { DEMO_LEAD, DEMO_STUDY } from "./demo-study";

export function VideoDemo(): ReactNode {
  const navigate = useNavigate();
  const open = useTask(async (controls) => {
    await makeDemo(controls);
    controls.signal.throwIfAborted();
    pickCoder(DEMO_STUDY.id, DEMO_LEAD.id);
    await navigate({ to: "/study/$studyId/code", params: { studyId: DEMO_STUDY.id }, replace: true });
  });
  const start = useEffectEvent(() => open.start());
  useEffect(() => start(), []);
  return (
    <>
      <AppBar />
      <Page>
        <h1>Video demo</h1>
        <Card
          title="Simulated trials"
          description="Nine short clips of drawn children, made in this browser, with labels from two simulated coders to compare yours with. 68 more children are simulated as labels and features, to analyse and to train on."
        >
          <TaskStatus task={open} label="Drawing the clips" />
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

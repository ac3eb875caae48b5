import type { ReactNode } from "react";
import { runInWorker } from "../../device/worker-task";
import { DEMO_LEAD, DEMO_STUDY } from "../../study/classroom/classroom-demo";
import type { TaskControls } from "../../ui/task";
import { DemoOpening } from "../common/demo-opening";
import type { DemoWorker } from "./demo.worker";

export function ClassroomDemo(): ReactNode {
  return (
    <DemoOpening study={DEMO_STUDY} lead={DEMO_LEAD} make={makeDemo}>
      Four classes and two observers, with their qualification rounds, lessons, software logs and posture.
    </DemoOpening>
  );
}

function makeDemo({ signal }: TaskControls): Promise<void> {
  const worker = new Worker(new URL("./demo.worker.ts", import.meta.url), { type: "module" });
  return runInWorker<DemoWorker, void>(worker, (api) => api.store(), signal);
}

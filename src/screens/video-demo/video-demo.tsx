import type { ReactNode } from "react";
import { DemoOpening } from "../common/demo-opening";
import { makeDemo } from "./demo-making";
import { DEMO_LEAD, DEMO_STUDY } from "./demo-study";

export function VideoDemo(): ReactNode {
  return (
    <DemoOpening study={DEMO_STUDY} lead={DEMO_LEAD} make={makeDemo}>
      Nine short clips of drawn children for you to code, and 68 more children as labels and features, to
      analyse and to train on.
    </DemoOpening>
  );
}

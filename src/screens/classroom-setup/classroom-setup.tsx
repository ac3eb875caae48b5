import type { ReactNode } from "react";

export function ClassroomSetup(): ReactNode {
  return null;
}

import type { ReactNode } from "react";

export function ClassroomDemo(): ReactNode {
  return null;
}

import type { ReactNode } from "react";

export function Lessons(): ReactNode {
  return null;
}

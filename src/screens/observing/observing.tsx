import type { ReactNode } from "react";

export function Observing(): ReactNode {
  return null;
}

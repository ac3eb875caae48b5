import type { ReactNode } from "react";

export function Analyse(): ReactNode {
  return null;
}

import type { ReactNode } from "react";

export function VideoDemo(): ReactNode {
  return null;
}

import type { ReactNode } from "react";

export function VideoSetup(): ReactNode {
  return null;
}

import type { ReactNode } from "react";

export function VideoCoding(): ReactNode {
  return null;
}

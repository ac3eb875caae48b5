import type { ReactNode } from "react";

export function Data(): ReactNode {
  return null;
}

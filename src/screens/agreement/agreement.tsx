import type { ReactNode } from "react";

export function Agreement(): ReactNode {
  return null;
}

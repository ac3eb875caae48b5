import type { ReactNode } from "react";
import type { CellStatus } from "../../study/video/trial-grid";
import styles from "./trial-grid.module.css";

export const STATUS_NAMES: Record<CellStatus, string> = {
  coded: "Coded",
  begun: "In progress",
  uncoded: "Not coded",
  missing: "Missing",
  repeated: "Repeated",
  excluded: "Excluded",
};

/** Each status has its own sign as well as its own colour. */
export function StatusMark({ status }: { status: CellStatus }): ReactNode {
  return <span className={styles.mark} data-status={status} aria-hidden />;
}

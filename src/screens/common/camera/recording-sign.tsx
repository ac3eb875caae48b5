import { clsx } from "clsx";
import type { ReactNode } from "react";
import styles from "./camera.module.css";

export function RecordingSign({ isPaused = false }: { isPaused?: boolean }): ReactNode {
  return (
    <span role="status" className={clsx(styles.sign, isPaused && styles.paused)}>
      {isPaused ? "Not recording" : "Recording"}
    </span>
  );
}

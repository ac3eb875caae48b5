import { clsx } from "clsx";
import type { ReactNode } from "react";
import { Button } from "./button";
import { Row } from "./layout";
import { ErrorNotice } from "./notice";
import type { Task } from "./task";
import styles from "./progress.module.css";

/** `share` runs from 0 to 1, or is null while unknown. */
export function Progress({
  label,
  share,
  detail,
}: {
  label: string;
  share: number | null;
  detail?: string;
}): ReactNode {
  const percent = share === null ? undefined : Math.round(share * 100);
  return (
    <div className={styles.progress}>
      <div className={styles.text}>
        <span>{label}</span>
        <span>{detail}</span>
      </div>
      <div className={styles.track} role="progressbar" aria-label={label} aria-valuenow={percent}>
        <div
          className={clsx(styles.fill, share === null && styles.unknown)}
          style={share === null ? undefined : { width: `${percent}%` }}
        />
      </div>
    </div>
  );
}

/** A running task's progress, time left and Cancel, or a failed one's error. */
export function TaskStatus({
  task,
  label,
}: {
  task: Omit<Task<[], unknown>, "start">;
  label: string;
}): ReactNode {
  if (!task.isRunning) return <ErrorNotice error={task.error} />;
  return (
    <Row>
      <Progress label={label} share={task.share} detail={timeLeft(task.remainingMs)} />
      <Button onPress={task.cancel}>Cancel</Button>
    </Row>
  );
}

export function timeLeft(remainingMs: number | null): string {
  if (remainingMs === null) return "";
  const seconds = Math.ceil(remainingMs / 1000);
  return seconds < 90 ? `About ${seconds} s left` : `About ${Math.round(seconds / 60)} min left`;
}

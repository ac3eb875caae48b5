import { clsx } from "clsx";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import styles from "./notice.module.css";

const ICONS = { info: Info, success: CircleCheck, warning: TriangleAlert, error: CircleAlert };

export type Tone = keyof typeof ICONS;

export function Notice({ tone = "info", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={clsx(styles.notice, styles[tone])} role={tone === "error" ? "alert" : "status"}>
      <Icon aria-hidden />
      <div>{children}</div>
    </div>
  );
}

/** Draws nothing while there is no error. */
export function ErrorNotice({ error }: { error: Error | null }): ReactNode {
  return error && <Notice tone="error">{error.message}</Notice>;
}

export function Badge({ tone = "info", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return <span className={clsx(styles.badge, styles[tone])}>{children}</span>;
}

import { Link } from "@tanstack/react-router";
import { CloudAlert, CloudCheck, CloudOff, KeyRound, type LucideIcon, RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import type { SyncStatus } from "../../../sync/status";
import { percent } from "../../../ui/wording";
import { useSession } from "../session";
import { useSyncStatus } from "./sync-run";
import styles from "./sync-chip.module.css";

/** An exchange of fewer changes is over before a percentage could be read. */
const LONG_EXCHANGE = 500;

export function SyncChip({ isLink }: { isLink: boolean }): ReactNode {
  const { study } = useSession();
  const { Icon, text, tone } = inBrief(useSyncStatus());
  const chip = (
    <span
      role="status"
      aria-live="off"
      aria-label="Sync"
      className={styles.chip}
      data-tone={tone}
      title={text}
    >
      <Icon aria-hidden /> <span>{text}</span>
    </span>
  );
  if (!isLink) return chip;
  return (
    <Link
      to="/study/$studyId/data"
      params={{ studyId: study.id }}
      search={{ section: "sync" }}
      aria-label={`Sync status: ${text}`}
      className={styles.link}
    >
      {chip}
    </Link>
  );
}

function inBrief(status: SyncStatus): { Icon: LucideIcon; text: string; tone?: "warning" } {
  const { activity, unsent, heldBack, setAside } = status;
  const waiting = unsent > 0 ? `, ${unsent.toLocaleString("en")} unsent` : "";
  switch (activity.kind) {
    case "connecting":
      return { Icon: RefreshCw, text: "Connecting" };
    case "logged-out":
      return { Icon: KeyRound, text: `Logged out${waiting}`, tone: "warning" };
    case "offline":
      return { Icon: CloudOff, text: `Offline${waiting}` };
    case "failed":
      return { Icon: CloudAlert, text: `Sync failed${waiting}`, tone: "warning" };
    case "receiving":
    case "sending": {
      const { done, total } = activity;
      return {
        Icon: RefreshCw,
        text: total > LONG_EXCHANGE ? `Syncing ${percent(done / total)}` : "Syncing",
      };
    }
    case "idle":
      if (unsent > 0) return { Icon: RefreshCw, text: "Syncing" };
      return heldBack.length + setAside.length > 0
        ? { Icon: CloudAlert, text: "Partly synced", tone: "warning" }
        : { Icon: CloudCheck, text: "Synced" };
  }
}

import type { ReactNode } from "react";
import type { SyncStatus } from "../../sync/status";
import { Notice } from "../../ui/notice";
import { Progress } from "../../ui/progress";
import { counted } from "../../ui/wording";

export function StatusDetail({ status }: { status: SyncStatus }): ReactNode {
  return (
    <>
      <Activity status={status} />
      {status.heldBack.map(({ reason, count }) => (
        <Notice key={reason} tone="warning">
          The server refused {counted(count, "change")}, which this device keeps and offers again at each
          connection. {reason}
        </Notice>
      ))}
      {status.setAside.map(({ reason, count }) => (
        <Notice key={reason} tone="warning">
          {counted(count, "change")} on the server could not be read. {reason} This device tries again at each
          connection. Update Cuebook, and if this stays, tell the server's admin.
        </Notice>
      ))}
    </>
  );
}

function Activity({ status: { activity, unsent, heldBack, setAside } }: { status: SyncStatus }): ReactNode {
  const waiting =
    unsent > 0 && `${counted(unsent, "change")} on this device ${unsent === 1 ? "is" : "are"} not sent yet.`;
  switch (activity.kind) {
    case "connecting":
      return <Progress label="Connecting" share={null} />;
    case "receiving":
    case "sending": {
      const { kind, done, total } = activity;
      return (
        <Progress
          label={kind === "sending" ? "Sending" : "Receiving"}
          share={done / total}
          detail={`${done.toLocaleString("en")} of ${counted(total, "change")}`}
        />
      );
    }
    case "idle":
      if (unsent > 0) return <Progress label="Sending" share={null} />;
      return (
        heldBack.length + setAside.length === 0 && (
          <Notice tone="success">This device and the server hold the same records.</Notice>
        )
      );
    case "logged-out":
      return (
        <Notice tone={activity.reason ? "error" : "warning"}>
          {activity.reason ?? "Log in to sync."} {waiting}
        </Notice>
      );
    case "offline":
    case "failed":
      return (
        <Notice tone={activity.kind === "failed" ? "error" : "info"}>
          {activity.reason} {waiting} Keep working: Cuebook tries again by itself.
        </Notice>
      );
  }
}

import { useQuery } from "@tanstack/react-query";
import { CircleCheck, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { confirmClock, type DeviceReadiness, readDeviceReadiness } from "../../../device/readiness";
import { backupKind } from "../../../study/records/backup";
import { Button } from "../../../ui/button";
import { Card, Muted, Stack } from "../../../ui/layout";
import { Notice } from "../../../ui/notice";
import { useTask } from "../../../ui/task";
import { counted, dateAndTime } from "../../../ui/wording";
import { BackupButton } from "../exchange/backup-button";
import { useOnlyHere } from "../exchange/only-here";
import { useRecord } from "../session";
import styles from "./readiness.module.css";

const OFFLINE_ADVICE: Record<DeviceReadiness["offline"], string> = {
  ready: "Cuebook starts here with no network.",
  saving: "Cuebook is being saved to this device. Stay online for a moment.",
  "not-saved": "Cuebook is not saved on this device yet. Go online and reload.",
  insecure:
    "A plain HTTP address cannot work offline or keep the screen awake. Open Cuebook from an HTTPS one.",
  unsupported: "This window cannot keep Cuebook offline. Leave private browsing, or use another browser.",
};

/** Whether this device is fit for a classroom, with the fix for whatever is not. */
export function ReadinessCard(): ReactNode {
  // Polled: the browser has no event for most of these, and the clock on show has to tick.
  const {
    data: device,
    dataUpdatedAt,
    refetch,
  } = useQuery({
    queryKey: ["readiness"],
    queryFn: readDeviceReadiness,
    refetchInterval: 1000,
    staleTime: 0,
  });
  const persist = useTask(async () => {
    const isGranted = await navigator.storage.persist();
    await refetch();
    return isGranted;
  });
  const confirm = (): void => {
    confirmClock();
    void refetch();
  };
  const time = new Date(dataUpdatedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "long" });

  return (
    <Card title="Ready for the classroom?">
      {device?.isAppleTab && (
        <Notice tone="warning">
          Install Cuebook first: Share, then Add to Home Screen. The installed app does not see what Safari
          has stored, so bring the study in afterwards.
        </Notice>
      )}
      {device && (
        <ul className={styles.checks}>
          <Check
            title="Works offline"
            unmetTitle="Does not work offline yet"
            isMet={device.offline === "ready"}
            fix={device.offline === "not-saved" && <Button onPress={() => location.reload()}>Reload</Button>}
          >
            {OFFLINE_ADVICE[device.offline]}
          </Check>
          <Check
            title="Storage is persistent"
            unmetTitle="Storage may be cleared"
            isMet={device.isPersistent}
            fix={isSecureContext && <Button onPress={() => persist.start()}>Keep my data</Button>}
          >
            {storageAdvice(device.isPersistent, persist.result === false)}
          </Check>
          <Check
            title="Clock checked"
            unmetTitle="Clock not checked"
            isMet={device.isClockChecked}
            fix={<Button onPress={confirm}>The clock is right</Button>}
          >
            This device says {time}.{!device.isClockChecked && " If that is wrong, set it before the lesson."}
          </Check>
          <BackupCheck />
        </ul>
      )}
    </Card>
  );
}

function BackupCheck(): ReactNode {
  const backup = useRecord(backupKind)?.body;
  const { count, isSynced } = useOnlyHere();
  const last = backup ? `Last backup: ${dateAndTime(backup.atMs)}.` : "No backup from this device yet.";
  const lacking = isSynced ? "not on the sync server either" : "since";
  const since = count !== undefined && (backup || isSynced) ? ` ${counted(count, "change")} ${lacking}.` : "";
  return (
    <Check title="Backed up" unmetTitle="Not backed up" isMet={count === 0} fix={<BackupButton />}>
      {isSynced && count === 0 ? "Everything is on the sync server, or in a backup." : last + since}
    </Check>
  );
}

interface CheckProps {
  title: string;
  unmetTitle: string;
  isMet: boolean;
  fix: ReactNode;
  children: ReactNode;
}

function Check(props: CheckProps): ReactNode {
  const Icon = props.isMet ? CircleCheck : TriangleAlert;
  return (
    <li className={props.isMet ? styles.met : styles.unmet}>
      <Icon role="img" aria-label={`${props.title}: ${props.isMet ? "yes" : "no"}`} />
      <Stack gap={1} className={styles.words}>
        <h3>{props.isMet ? props.title : props.unmetTitle}</h3>
        <Muted>{props.children}</Muted>
      </Stack>
      {!props.isMet && props.fix}
    </li>
  );
}

function storageAdvice(isPersistent: boolean, wasRefused: boolean): string {
  if (isPersistent) return "The browser will not clear your studies to free space.";
  return wasRefused
    ? "The browser refused. Install Cuebook (Add to Home Screen, or Install in the browser's menu) and ask again there."
    : "The browser may clear your studies when space runs low.";
}

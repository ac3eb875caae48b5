import { Check, CircleAlert, Ellipsis } from "lucide-react";
import type { ReactNode } from "react";
import { rowOnButtons } from "../../study/classroom/lesson-run";
import { absentStudents } from "../../study/classroom/rotation";
import { identityKind } from "../../study/records/identity";
import type { Lesson } from "../../study/records/lesson";
import { Loading } from "../../ui/loading";
import type { LessonSetting } from "../common/classroom/lesson-setting";
import { useRecords, useSession } from "../common/session";
import { SyncStatus } from "../common/sync/sync-status";
import type { LessonView } from "./lesson-driver";
import styles from "./turn-header.module.css";

interface TurnHeaderProps {
  view: LessonView;
  lesson: Lesson;
  setting: LessonSetting;
  showsName: boolean;
  maySleep: boolean;
}

const SAVE_STATES = {
  saved: { Icon: Check, text: "Saved" },
  saving: { Icon: Ellipsis, text: "Saving" },
  failed: { Icon: CircleAlert, text: "Not saved" },
};

/** Who is being observed, for how much longer, and whether everything is stored. */
export function TurnHeader({ view, lesson, setting, showsName, maySleep }: TurnHeaderProps): ReactNode {
  const { run, status, nowMs } = view;
  const { number, participant } = rowOnButtons(run) ?? run.place;
  const { shown, correcting, dueMs } = run.place;
  const isCounting = shown !== null && (correcting !== null || !view.isHeld);
  const leftMs = isCounting ? Math.max(0, (correcting?.dueMs ?? dueMs) - nowMs) : lesson.intervalMs;
  const { Icon, text } = SAVE_STATES[status.kind];
  const tags = [
    useSession().study.simulated && "Simulated",
    lesson.purpose === "practice" && "Practice",
    lesson.round !== null && `Round ${lesson.round}`,
  ];
  return (
    <div className={styles.header} data-correcting={correcting !== null}>
      <h1 className={styles.turn} aria-live="polite" data-paired={lesson.round !== null}>
        <span className={styles.number}>No. {number}</span> <span>{setting.seatName(participant)}</span>
      </h1>
      <div className={styles.line}>
        <span className={styles.tags}>
          {showsName && (
            <Loading>
              <StudentName participant={participant} />
            </Loading>
          )}
          {tags.filter(Boolean).join(" · ")}
        </span>
        <SyncStatus />
        <span role="status" aria-live="off" aria-label="Storage" className={styles.saved}>
          <Icon aria-hidden /> {text}
        </span>
        <span role="timer" aria-label="Time left" className={styles.seconds}>
          {Math.ceil(leftMs / 1000)} s
        </span>
      </div>
      <div className={styles.track}>
        <div style={{ scale: `${leftMs / lesson.intervalMs} 1` }} />
      </div>
      {status.kind === "failed" ? (
        <p key="failure" role="alert" className={styles.failure}>
          <strong>Not saved.</strong> Your taps are kept: pause to download them. {status.reason}
        </p>
      ) : (
        <p className={styles.hint}>
          {hint(view, setting) ?? (maySleep && "This device may let its screen sleep.")}
        </p>
      )}
    </div>
  );
}

function StudentName({ participant }: { participant: string }): ReactNode {
  const identity = useRecords(identityKind).find(({ body }) => body.participant === participant);
  return <strong>{identity?.body.name}</strong>;
}

function hint({ run }: LessonView, { seatName }: LessonSetting): string | null {
  const { correcting, participant, number } = run.place;
  const row = rowOnButtons(run);
  if (correcting) return `Correcting an earlier row. Then No. ${number}, ${seatName(participant)}.`;
  if (row?.outcome === "skipped") return "Skipped.";
  return row && absentStudents(run.events).has(participant)
    ? "Absent. Tap a code if they have arrived."
    : null;
}

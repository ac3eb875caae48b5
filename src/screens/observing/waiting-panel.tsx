import { Clock, Play } from "lucide-react";
import type { ReactNode } from "react";
import { hasBegun, type LessonRun, lessonTimes } from "../../study/classroom/lesson-run";
import { absentStudents } from "../../study/classroom/rotation";
import type { Lesson } from "../../study/records/lesson";
import { Button, LinkButton } from "../../ui/button";
import { Muted, Row } from "../../ui/layout";
import { counted } from "../../ui/wording";
import { useSession } from "../common/session";
import { RescuePanel } from "./rescue-panel";
import styles from "./coding-screen.module.css";

interface WaitingPanelProps {
  run: LessonRun;
  lesson: Lesson;
  isUnsaved: boolean;
  onResume: () => void;
  onCheckClock: () => void;
}

/** In place of the buttons, before the first student and during a pause. */
export function WaitingPanel({
  run,
  lesson,
  isUnsaved,
  onResume,
  onCheckClock,
}: WaitingPanelProps): ReactNode {
  const studyId = useSession().study.id;
  const isPaused = hasBegun(run);
  const absent = absentStudents(run.events).size;
  const last = run.rows.get(run.place.number - 1);
  const lines = [
    last?.outcome === "screen-off" &&
      `The screen was off during No. ${last.number}, which is recorded as such.`,
    absent > 0 && `${counted(absent, "student")} marked absent.`,
    lesson.round === null
      ? "Find the student above."
      : "Check that your partner has the same number and seat, then tap together.",
  ];
  if (isUnsaved && lessonTimes(run.events).ended) {
    return (
      <div className={styles.waiting}>
        <h2>Ended, but not saved</h2>
        <RescuePanel lesson={lesson} run={run} />
        <Button variant="quiet" onPress={onResume}>
          <Play aria-hidden /> Go on coding
        </Button>
      </div>
    );
  }
  return (
    <div className={styles.waiting}>
      <h2>{isPaused ? "Paused" : "Ready"}</h2>
      {isUnsaved && <RescuePanel lesson={lesson} run={run} />}
      <Muted>{lines.filter(Boolean).join(" ")}</Muted>
      <Button variant="primary" className={styles.resume} onPress={onResume}>
        <Play aria-hidden /> {isPaused ? "Resume" : "Begin observing"}
      </Button>
      <Row justify="center" gap={2}>
        <Button variant="quiet" onPress={onCheckClock}>
          <Clock aria-hidden /> Check clock
        </Button>
        <LinkButton variant="quiet" to="/study/$studyId/code" params={{ studyId }}>
          All lessons
        </LinkButton>
      </Row>
    </div>
  );
}

import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import { roundKey } from "../../study/agreement/pairing";
import { jumpMs } from "../../study/classroom/clock-offset";
import { bodies } from "../../study/record-kind";
import type { Lesson } from "../../study/records/lesson";
import { lessonEventKind } from "../../study/records/lesson-event";
import { lessonPlaceKind } from "../../study/records/lesson-place";
import { observationKind } from "../../study/records/observation";
import { LinkButton } from "../../ui/button";
import { Card, EmptyState, Row } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { ClockChecks } from "../common/classroom/clock-checks";
import { useLessonSetting } from "../common/classroom/lesson-setting";
import { BackupButton } from "../common/exchange/backup-button";
import { useRecord, useRecords, useSession } from "../common/session";
import { LessonActions } from "./lesson-actions";
import { useLessonNames } from "./lesson-names";
import { EventsCard, RowsCard } from "./lesson-rows";
import { LessonTotals } from "./lesson-totals";
import { PURPOSE_HINTS, PURPOSE_NAMES, startOf } from "./lesson-wording";

export function LessonSummary({
  lesson,
  lessons,
}: {
  lesson: Lesson;
  lessons: readonly Lesson[];
}): ReactNode {
  const { coder } = useSession();
  const setting = useLessonSetting(lesson);
  const rows = useRecords(observationKind, lesson.id);
  const events = bodies(useRecords(lessonEventKind, lesson.id));
  const place = useRecord(lessonPlaceKind, lesson.id)?.body;
  const { className, coderName } = useLessonNames()(lesson);
  const isOwn = lesson.coder === coder.id;
  const canManage = isOwn || coder.role === "lead";
  // No running totals, and no partner's codes before one's own are in.
  const isHidden = lessons.some(
    (own) =>
      own.coder === coder.id &&
      !own.ended &&
      (own === lesson || (own.round !== null && roundKey(own) === roundKey(lesson))),
  );
  const jumpSeconds = lesson.ended ? Math.round(jumpMs(lesson.started, lesson.ended) / 1000) : 0;
  return (
    <>
      <Row>
        <LinkButton variant="quiet" to="." search={{}}>
          <ArrowLeft aria-hidden /> All lessons
        </LinkButton>
      </Row>
      <Card
        title={`${className}, ${startOf(lesson)}`}
        description={describe(lesson, coderName)}
        actions={<LessonActions {...{ lesson, canManage, events, place }} isEmpty={rows.length === 0} />}
      >
        {isHidden ? (
          <EmptyState title="Hidden until your lesson has ended">
            Totals, or a partner's codes, could sway what you code next.
          </EmptyState>
        ) : (
          <LessonTotals rows={bodies(rows)} setting={setting} />
        )}
      </Card>
      {isOwn && lesson.ended && !lesson.imported && (
        <Card
          title="Back up or hand in"
          description={
            "A lesson cannot be observed twice. Put a copy outside this browser. " +
            "To hand in your lessons, send the same file to your lead."
          }
        >
          <BackupButton variant="primary" />
        </Card>
      )}
      {!lesson.imported && (
        <Card
          title="Clock"
          description="Check before and after a lesson to line it up with a software log. Raw times never change."
        >
          {jumpSeconds !== 0 && (
            <Notice tone="warning">
              The device's clock was set {jumpSeconds > 0 ? "forward" : "back"} by {Math.abs(jumpSeconds)} s
              during this lesson. Intervals were not affected, and a check takes the jump out of the corrected
              times.
            </Notice>
          )}
          <ClockChecks lesson={lesson} canEdit={canManage} canAdd={canManage && place !== undefined} />
        </Card>
      )}
      {!isHidden && <RowsCard lesson={lesson} rows={rows} setting={setting} canEdit={isOwn} />}
      {!isHidden && <EventsCard events={events} setting={setting} />}
    </>
  );
}

function describe(lesson: Lesson, coderName: string): string {
  const { ended, started, round, purpose } = lesson;
  const seconds = lesson.intervalMs / 1000;
  const pace = [
    ended ? `${Math.round((ended.monotonicMs - started.monotonicMs) / 60_000)} min` : "under way",
    lesson.pacing === "fixed" ? `fixed ${seconds} s intervals` : `advance when coded, at most ${seconds} s`,
  ];
  const parts = [
    `Observer ${coderName}`,
    ...(lesson.imported ? ["imported from a file"] : pace),
    round !== null && `paired, round ${round}`,
  ];
  return `${parts.filter(Boolean).join(" · ")}. ${PURPOSE_NAMES[purpose]}: ${PURPOSE_HINTS[purpose].toLowerCase()}`;
}

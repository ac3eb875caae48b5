import type { Change } from "../record-kind";
import { type Lesson, lessonDate, lessonKind } from "../records/lesson";
import { type LessonEvent, lessonEventKind } from "../records/lesson-event";
import { absentStudents } from "./rotation";

/** The observer's lessons with this class on this day, oldest first. */
export function lessonsThatDay(
  lessons: readonly Lesson[],
  day: Pick<Lesson, "classId" | "coder" | "started">,
): Lesson[] {
  return lessons
    .filter(({ classId, coder }) => classId === day.classId && coder === day.coder)
    .filter((lesson) => lessonDate(lesson) === lessonDate(day))
    .sort((a, b) => a.started.wallMs - b.started.wallMs);
}

/** The records that a lesson starts with. Whoever was absent when the day's last lesson ended still is. */
export function newLesson(lesson: Lesson, lastLessonEvents: readonly LessonEvent[]): Change[] {
  const absence = { lesson: lesson.id, type: "absent", at: lesson.started, number: 1, text: "" } as const;
  const absences = [...absentStudents(lastLessonEvents)].map((participant, index) =>
    lessonEventKind.put({ ...absence, sequence: index + 1, participant }),
  );
  return [lessonKind.put(lesson), ...absences];
}

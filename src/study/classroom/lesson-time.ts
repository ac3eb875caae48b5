import { type Lesson, lessonDate, type Moment } from "../records/lesson";
import { clockTime } from "./clock-offset";

// An imported lesson has stand-ins for the times that its file lacked. Whatever is shown or exported comes from here.

/** As YYYY-MM-DD. */
export function knownDate(lesson: Lesson): string | null {
  return lesson.imported?.isDated === false ? null : lessonDate(lesson);
}

/** Whether its moments are true times of day. */
export function isOnTheClock(lesson: Lesson): boolean {
  return lesson.imported?.isExact ?? true;
}

export function isTimed(lesson: Lesson): boolean {
  return lesson.imported?.isTimed ?? true;
}

/** Ms from the lesson's start, on the clock that cannot jump. */
export function sinceStart(lesson: Lesson, moment: Moment | undefined): number | null {
  return moment && isTimed(lesson) ? Math.round(moment.monotonicMs - lesson.started.monotonicMs) : null;
}

/** The time of day as "14:05:30" or, where a file gave only the time from the start, as "+00:05:30". */
export function knownTime(lesson: Lesson, moment: Moment): string | null {
  if (isOnTheClock(lesson)) return clockTime(moment);
  const elapsedMs = sinceStart(lesson, moment);
  return elapsedMs === null ? null : `+${clockTime({ wallMs: elapsedMs, utcOffsetMinutes: 0 })}`;
}

/** As "2027-03-01 14:05:30, no. 12". */
export function observationName(row: {
  lesson: Lesson;
  observation: { number: number; shown: Moment };
}): string {
  const { lesson, observation } = row;
  const when = [knownDate(lesson), knownTime(lesson, observation.shown)].filter(Boolean).join(" ");
  return when ? `${when}, no. ${observation.number}` : `No. ${observation.number}`;
}

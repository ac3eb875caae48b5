import { clockTime } from "../../study/classroom/clock-offset";
import { isOnTheClock, knownDate } from "../../study/classroom/lesson-time";
import type { Lesson } from "../../study/records/lesson";
import type { Option } from "../../ui/fields";
import { calendarDate } from "../../ui/wording";

export const PURPOSE_NAMES: Record<Lesson["purpose"], string> = {
  data: "Data",
  qualification: "Qualification",
  practice: "Practice",
};

export const PURPOSE_HINTS: Record<Lesson["purpose"], string> = {
  data: "Goes into analyses and exports.",
  qualification: "Tests your agreement with a partner, and stays out of the data.",
  practice: "Stays out of the data and out of agreement.",
};

export const PURPOSES = Object.entries(PURPOSE_NAMES).map(([value, label]) => ({ value, label })) as Option<
  Lesson["purpose"]
>[];

/** The date and time on the classroom's own clock, wherever it is read. */
export function startOf(lesson: Lesson): string {
  const date = knownDate(lesson);
  // Its id is in exports too, and is all that tells one such lesson from another.
  if (date === null) return `Undated (${lesson.id.slice(0, 6)})`;
  const day = calendarDate(date);
  return isOnTheClock(lesson) ? `${day}, ${clockTime(lesson.started).slice(0, 5)}` : day;
}

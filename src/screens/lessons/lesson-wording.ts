import { clockTime } from "../../study/clock-offset";
import { type Lesson, lessonDate } from "../../study/records/lesson";
import type { Option } from "../../ui/fields";

export const PURPOSE_NAMES: Record<Lesson["purpose"], string> = {
  data: "Data",
  qualification: "Qualification",
  practice: "Practice",
};

export const PURPOSE_HINTS: Record<Lesson["purpose"], string> = {
  data: "Enters analyses and exports.",
  qualification: "Counts for agreement alone.",
  practice: "Stays out of the data and out of agreement.",
};

export const PURPOSES = Object.entries(PURPOSE_NAMES).map(([value, label]) => ({ value, label })) as Option<
  Lesson["purpose"]
>[];

/** The date and time on the classroom's own clock, wherever it is read. */
export function startOf(lesson: Lesson): string {
  const day = new Date(lessonDate(lesson)).toLocaleDateString(undefined, {
    dateStyle: "medium",
    timeZone: "UTC",
  });
  return `${day}, ${clockTime(lesson.started).slice(0, 5)}`;
}

import { clockTime } from "../../study/clock-offset";
import type { Sighting } from "../../study/pairing";
import { lessonDate } from "../../study/records/lesson";
import type { Trial } from "../../study/records/trial";

/** More than anyone reads, and few enough to hand to the page at once. */
export const MOST_UNITS = 2000;

export interface ListedUnit {
  participant: string;
  /** The trial's name, or the observation's date, time and number. */
  what: string;
  /** What each coder chose, with their note. A final label has no coder. */
  codes: { coder: string | null; code: string; note: string }[];
  trial: Trial | null;
}

export interface ListedUnits {
  units: ListedUnit[];
  total: number;
  /** Observations of a lesson that the viewer is still coding, and could still change to match. */
  hidden: number;
}

/** With only as much of a date and time as its file gave, if it was imported. */
export function observationName({ lesson, observation }: Pick<Sighting, "lesson" | "observation">): string {
  const { isDated, isExact } = lesson.imported ?? { isDated: true, isExact: true };
  const when = [isDated && lessonDate(lesson), isExact && clockTime(observation.shown)]
    .filter(Boolean)
    .join(" ");
  return when ? `${when}, no. ${observation.number}` : `No. ${observation.number}`;
}

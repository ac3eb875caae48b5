import type { Trial } from "../../../study/records/trial";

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

import { type Cell, isInCell } from "../../stats/coder-pairs";
import { clockTime } from "../../study/clock-offset";
import { lessonDate } from "../../study/records/lesson";
import type { Trial } from "../../study/records/trial";
import { readCodedUnits, type ReliabilityRequest } from "../common/study-reliability";

/** More than anyone reads, and few enough to hand to the page at once. */
const MOST_UNITS = 2000;

/** A cell of one variable's confusion matrix, for one pair of coders or summed over several. */
export interface OpenedCell {
  title: string;
  variable: number;
  cells: Cell[];
}

export interface CellUnit {
  participant: string;
  /** The trial's name, or the observation's date, time and number. */
  what: string;
  /** What each coder chose, with their note. */
  codes: { coder: string; code: string; note: string }[];
  trial: Trial | null;
}

export interface CellUnits {
  units: CellUnit[];
  total: number;
  /** Observations of a lesson that the viewer is still coding, and could still change to match. */
  hidden: number;
}

export async function readCellUnits(request: ReliabilityRequest, opened: OpenedCell): Promise<CellUnits> {
  const { coded } = await readCodedUnits(request);
  const { rows = [], categories = [] } = coded.variables[opened.variable] ?? {};
  const inCell = coded.units.flatMap((unit, index) => {
    const ratings = rows[index] ?? [];
    return opened.cells.some((cell) => isInCell(ratings, cell)) ? [{ unit, ratings }] : [];
  });
  const shown = inCell.filter(
    ({ unit }) =>
      "trial" in unit ||
      !unit.sightings.some(({ lesson }) => lesson.coder === request.viewer.id && !lesson.ended),
  );

  const units = shown.slice(0, MOST_UNITS).map(({ unit, ratings }): CellUnit => {
    const sightings = "trial" in unit ? [] : unit.sightings;
    const codes = coded.coders.flatMap((coder, column) => {
      const code = categories[ratings[column] ?? -1];
      const note = sightings.find(({ lesson }) => lesson.coder === coder)?.observation.note ?? "";
      return code === undefined ? [] : [{ coder, code, note }];
    });
    const { participant } = unit;
    if ("trial" in unit) return { participant, codes, trial: unit.trial, what: unit.trial.name };
    const { lesson, observation } = sightings[0]!;
    const what = `${lessonDate(lesson)} ${clockTime(observation.shown)}, no. ${observation.number}`;
    return { participant, codes, trial: null, what };
  });
  return { units, total: shown.length, hidden: inCell.length - shown.length };
}

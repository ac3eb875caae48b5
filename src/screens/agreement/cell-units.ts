import { type Cell, isInCell } from "../../stats/coder-pairs";
import { observationName } from "../../study/classroom/lesson-time";
import { type ListedUnit, type ListedUnits, MOST_UNITS } from "../common/reliability/listed-units";
import { readCodedUnits, type ReliabilityRequest } from "../common/reliability/study-reliability";

/** A cell of one variable's confusion matrix, for one pair of coders or summed over several. */
export interface OpenedCell {
  title: string;
  variable: number;
  cells: Cell[];
}

export async function readCellUnits(request: ReliabilityRequest, opened: OpenedCell): Promise<ListedUnits> {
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

  const units = shown.slice(0, MOST_UNITS).map(({ unit, ratings }): ListedUnit => {
    const sightings = "trial" in unit ? [] : unit.sightings;
    const codes = coded.coders.flatMap((coder, column) => {
      const code = categories[ratings[column] ?? -1];
      const note = sightings.find(({ lesson }) => lesson.coder === coder)?.observation.note ?? "";
      return code === undefined ? [] : [{ coder, code, note }];
    });
    const { participant } = unit;
    if ("trial" in unit) return { participant, codes, trial: unit.trial, what: unit.trial.name };
    return { participant, codes, trial: null, what: observationName(sightings[0]!) };
  });
  return { units, total: shown.length, hidden: inCell.length - shown.length };
}

import { ErrorCells } from "./error-cells";
import { KeyIndex } from "./key-index";
import type { RatingsLayout } from "./ratings-layout";
import { spellingKey, Spellings } from "./spellings";
import type { LongTable, Row } from "./table";

/** Past this many different texts, a column holds no ratings. */
export const MOST_TEXTS = 20_000;
/** Stands for each text of such a column from there on. */
export const UNNUMBERED = -1;
const MOST_NAMES = 100_000;

/** A table of ratings as numbers. Each list that is "of row" has a position for every row of the table. */
export interface RatingsPlaces {
  unitCount: number;
  /** As it was first spelled. Slow: for a message. */
  unitName: (unit: number) => string;
  unitOfRow: Int32Array;
  coders: string[];
  /** Null in a wide table, where the column gives the coder. */
  coderOfRow: Int32Array | null;
  /** What the column of cues or dimensions names. Without one, a single empty name. */
  variables: string[];
  variableOfRow: Int32Array;
  texts: string[];
  /** For each of the layout's columns of ratings, each row's position in `texts`. */
  textOfCell: Int32Array[];
  lines: Int32Array;
}

/** Goes through the rows once, and keeps none of them. */
export function ratingsPlaces({ header, rows }: LongTable, layout: RatingsLayout): RatingsPlaces {
  const { coder, variable, ratings } = layout;
  const [units, coders, variables] = [new KeyIndex(), new Spellings(), new Spellings()];
  if (variable === null) variables.positionOf("");
  if (coder === null) nameCoders(header, ratings, coders);
  const errors = new ErrorCells(header, { facts: [...layout.unit, coder ?? -1, variable ?? -1] });
  const required = ({ line, cells }: Row, column: number, what: string): string => {
    if (!cells[column]) throw new Error(`Line ${line} does not name its ${what}.`);
    return cells[column];
  };
  const unitIn = (row: Row): string => {
    let name = "";
    for (const column of layout.unit)
      name += (name && ", ") + required(row, column, header[column] || "unit");
    return name;
  };

  const perRow = (): Int32Array => new Int32Array(rows.length);
  const [unitOfRow, variableOfRow, lines] = [perRow(), perRow(), perRow()];
  const coderOfRow = coder === null ? null : perRow();
  const textOfCell = ratings.map(perRow);
  const texts: string[] = [];
  const positions = new Map<string, number>();
  const textsAdded = new Int32Array(ratings.length);
  let index = 0;
  for (const row of rows) {
    errors.check(row);
    lines[index] = row.line;
    unitOfRow[index] = units.positionOfText(spellingKey(unitIn(row)));
    if (coderOfRow) coderOfRow[index] = coders.positionOf(required(row, coder!, "coder"));
    if (variable !== null) variableOfRow[index] = variables.positionOf(row.cells[variable]!);
    if (Math.max(coders.names.length, variables.names.length) > MOST_NAMES)
      throw new Error(
        `A table can name at most ${MOST_NAMES.toLocaleString("en")} coders, and as many cues.`,
      );
    for (let column = 0; column < ratings.length; column++) {
      const text = row.cells[ratings[column]!]!;
      let position = positions.get(text);
      if (position === undefined && textsAdded[column]!++ < MOST_TEXTS)
        positions.set(text, (position = texts.push(text) - 1));
      textOfCell[column]![index] = position ?? UNNUMBERED;
    }
    index++;
  }
  return {
    unitCount: units.size,
    unitName: (unit) => unitIn(rows.at(unitOfRow.indexOf(unit))!),
    unitOfRow,
    coders: coders.names,
    coderOfRow,
    variables: variables.names,
    variableOfRow,
    texts,
    textOfCell,
    lines,
  };
}

function nameCoders(header: readonly string[], columns: readonly number[], coders: Spellings): void {
  columns.forEach((column, position) => {
    const name = header[column] || `Column ${column + 1}`;
    if (coders.positionOf(name) !== position) {
      throw new Error(`Two columns are named “${name}”. Give each coder one column and a name of their own.`);
    }
  });
}

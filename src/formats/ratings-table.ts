import { range } from "d3-array";
import type { CodedVariable } from "../study/agreement/coded-units";
import { naturalKey } from "../study/ids";
import { columnKey } from "./columns";
import { columnName } from "./error-cells";
import { KeyIndex } from "./key-index";
import { firstRows } from "./packed-rows";
import { type Place, ratingScale, sample, type ScaleOptions, tooManyRatings } from "./rating-scale";
import { checkFoundScale, checkHeader } from "./ratings-checks";
import { type RatingsLayout, ratingsLayout } from "./ratings-layout";
import { MOST_TEXTS, type RatingsPlaces, ratingsPlaces, UNNUMBERED } from "./ratings-places";
import type { LongTable } from "./table";
import { skippedNotes } from "./table-shape";

/** Units times coders times variables. Units that were rated alike share one row, which `unlike` counts once. */
const MOST_CELLS = { all: 100_000_000, unlike: 15_000_000 };
/** Enough to tell what each column is. */
const LAYOUT_ROWS = 20_000;
const MOST_NAMED = 8;

export const REPEAT_RULES = ["first", "last", "drop"] as const;

export interface RatingsOptions extends ScaleOptions {
  /** What stands where a coder gave one unit two different ratings. Without it, such a table is refused. */
  repeats?: (typeof REPEAT_RULES)[number];
  /** The name of the one variable to read, in a table with several. */
  only?: string;
}

export interface RatingsTable {
  coders: string[];
  unitCount: number;
  /** Of each unit, where a column names them. */
  participants: () => string[] | null;
  /** Several where a long table has several columns of ratings, or a column names the cue or dimension. */
  variables: CodedVariable[];
  /** Everything that was settled or passed over, in sentences. */
  notes: string[];
}

/** The cells that hold one variable's ratings. */
interface Part {
  name: string;
  /** Positions in the table. */
  rows: Int32Array;
  /** Positions among the layout's columns of ratings. */
  columns: number[];
}

/** Reads a wide table (a unit's id, then a column for each coder) or a long one (unit, coder, rating). */
export function readRatings(table: LongTable, options: RatingsOptions = {}): RatingsTable {
  if (table.rows.length === 0) throw new Error("The table has a header but no ratings.");
  const top = { header: table.header, rows: firstRows(table.rows, LAYOUT_ROWS) };
  const layout = ratingsLayout(top);
  checkHeader(top, layout.ratings);
  if (layout.coder === null) checkCellCount(table.rows.length * layout.ratings.length, MOST_CELLS.all);
  const places = ratingsPlaces(table, layout);
  const { unitCount, coders } = places;
  if (coders.length < 2 || layout.ratings.length === 0) {
    throw new Error(
      `Agreement needs two coders or more, and the table has ${coders.length === 1 ? `only ${coders[0]}` : "no ratings"}. ` +
        "Give it a unit's id, then a column for each coder; or the columns unit, coder and rating.",
    );
  }
  const parts = partsOf(table, layout, places, options.only);
  checkCellCount(unitCount * coders.length * parts.length, MOST_CELLS.all);

  const names = (columns: number[]): string => sample(columns.map((column) => `“${table.header[column]}”`));
  const notes = skippedNotes(table);
  if (layout.unit.length > 1) notes.push(`Units are told apart by the columns ${names(layout.unit)}.`);
  if (layout.ignored.length > 0) notes.push(`Columns not used: ${names(layout.ignored)}.`);
  const columnNames = layout.ratings.map((column) => columnName(table.header, column));
  const variables: CodedVariable[] = [];
  let failure: unknown;
  for (const part of parts) {
    try {
      variables.push(readVariable(part, places, columnNames, options, notes));
    } catch (error) {
      // One column of timestamps must not cost a long table its other columns.
      failure ??= error;
      notes.push(`Left out “${part.name}”. ${(error as Error).message}`);
    }
  }
  if (variables.length === 0) throw failure;

  const participants = (): string[] | null => {
    if (layout.participant === null) return null;
    const found: string[] = [];
    let row = 0;
    for (const { cells } of table.rows)
      if (places.unitOfRow[row++] === found.length) found.push(naturalKey(cells[layout.participant] ?? ""));
    return found;
  };
  return { coders, unitCount, participants, variables, notes };
}

function checkCellCount(count: number, most: number, which = "Units times coders times variables"): void {
  if (count <= most) return;
  throw new Error(`${which} can be at most ${most.toLocaleString("en")}, and the table has more.`);
}

function partsOf(
  { header }: LongTable,
  { coder, variable, ratings }: RatingsLayout,
  { variables, variableOfRow }: RatingsPlaces,
  only?: string,
): Part[] {
  const counts = new Int32Array(variables.length);
  for (const position of variableOfRow) counts[position]!++;
  const rowsOf = Array.from(counts, (count) => new Int32Array(count));
  for (let row = variableOfRow.length - 1; row >= 0; row--)
    rowsOf[variableOfRow[row]!]![--counts[variableOfRow[row]!]!] = row;
  const every = range(ratings.length);
  const parts = rowsOf.flatMap((rows, position) =>
    (coder === null ? [every] : every.map((column) => [column])).map((columns) => {
      const isNamedByColumn = coder !== null && (variable === null || ratings.length > 1);
      const words = [variables[position], isNamedByColumn && header[ratings[columns[0]!]!]].filter(Boolean);
      return { name: words.join(", ") || "Ratings", rows, columns };
    }),
  );
  if (only === undefined) return parts;
  const wanted = parts.filter(({ name }) => columnKey(name) === columnKey(only));
  if (wanted.length > 0) return wanted;
  const names = parts.map(({ name }) => name);
  throw new Error(`The table has no ratings named “${only}”. It has ${sample(names, 30)}.`);
}

function readVariable(
  part: Part,
  places: RatingsPlaces,
  columnNames: readonly string[],
  options: RatingsOptions,
  notes: string[],
): CodedVariable {
  const { texts, textOfCell, lines } = places;
  const firstPlaces = new Map<number, Place>();
  for (const row of part.rows) {
    for (const column of part.columns) {
      const text = textOfCell[column]![row]!;
      if (!firstPlaces.has(text)) firstPlaces.set(text, { line: lines[row]!, column: columnNames[column]! });
    }
  }
  if (firstPlaces.has(UNNUMBERED)) throw tooManyRatings(`over ${MOST_TEXTS.toLocaleString("en")}`);
  const written = new Map(Array.from(firstPlaces, ([text, place]) => [texts[text]!, place]));
  const { categories, positions, notes: own } = ratingScale(written, options);
  const marks = new Map(
    Array.from(firstPlaces.keys(), (text) => [text, (positions.get(texts[text]!) ?? -1) + 1]),
  );
  const rows = sharedRows(
    placeRatings(part, places, { marks, categories }, options, own),
    places.coders.length,
  );
  if (!options.categories?.length) {
    const placeOf = (category: number): Place =>
      [...written].find(([text]) => positions.get(text) === category)![1];
    own.push(...checkFoundScale({ rows, categories }, places.coders, placeOf));
  }
  notes.push(...own.filter((note) => !notes.includes(note)));
  return {
    name: part.name,
    scale: options.ordinal ? "ordinal" : "nominal",
    categories,
    isAlternative: false,
    rows,
  };
}

/** A mark for each unit and coder: a position on the scale plus one, or 0 for no rating. `marks` has each text's. */
function placeRatings(
  part: Part,
  { unitCount, unitName, coders, unitOfRow, coderOfRow, textOfCell, lines }: RatingsPlaces,
  { marks, categories }: { marks: Map<number, number>; categories: string[] },
  { repeats }: RatingsOptions,
  notes: string[],
): Uint8Array {
  const grid = new Uint8Array(unitCount * coders.length);
  const cellOf = (row: number, column: number): number =>
    unitOfRow[row]! * coders.length + (coderOfRow ? coderOfRow[row]! : column);
  const markOf = (row: number, column: number): number => marks.get(textOfCell[column]![row]!)!;
  const [same, differing] = [new Uint8Array(unitCount), new Uint8Array(grid.length)];
  for (const row of part.rows) {
    for (const column of part.columns) {
      const mark = markOf(row, column);
      if (mark === 0) continue;
      const cell = cellOf(row, column);
      const before = grid[cell]!;
      if (before === mark) same[unitOfRow[row]!] = 1;
      else if (before !== 0 && !repeats) {
        const earlier = part.rows.find((each) => cellOf(each, column) === cell && markOf(each, column) > 0)!;
        throw new Error(
          `${coders[cell % coders.length]} rated the unit “${unitName(unitOfRow[row]!)}” twice: ` +
            `“${categories[before - 1]}” on line ${lines[earlier]} and “${categories[mark - 1]}” on line ${lines[row]}. ` +
            "Give each unit an id of its own, or choose a rule for repeats: first, last or drop.",
        );
      } else if (before !== 0) differing[cell] = 1;
      if (before === 0 || repeats === "last") grid[cell] = mark;
    }
  }

  if (repeats === "drop") differing.forEach((isDiffering, cell) => isDiffering && (grid[cell] = 0));
  const outcome = repeats === "drop" ? "left out" : `the ${repeats} kept`;
  const quoted = (unit: number): string => `“${unitName(unit)}”`;
  const byCoder = (cell: number): string =>
    `${quoted(Math.floor(cell / coders.length))} by ${coders[cell % coders.length]}`;
  if (same.includes(1))
    notes.push(`Rated twice in the same way, and counted once: ${flagged(same, quoted)}.`);
  if (differing.includes(1))
    notes.push(`Rated twice in different ways, and ${outcome}: ${flagged(differing, byCoder)}.`);
  return grid;
}

/** Names the first few places that are flagged, and counts the rest. */
function flagged(flags: Uint8Array, nameOf: (place: number) => string): string {
  const names: string[] = [];
  let count = 0;
  flags.forEach((flag, place) => flag && count++ < MOST_NAMED && names.push(nameOf(place)));
  return sample(names, MOST_NAMED, count);
}

/** A row for each unit. Units that were rated alike have the very same row, so a unit costs no more than a pointer. */
function sharedRows(grid: Uint8Array, coders: number): CodedVariable["rows"] {
  const index = new KeyIndex();
  const unlike: CodedVariable["rows"] = [];
  const rows: CodedVariable["rows"] = [];
  for (let start = 0; start < grid.length; start += coders) {
    const position = index.positionOfBytes(grid, start, coders);
    if (position === unlike.length) {
      checkCellCount(
        index.size * coders,
        MOST_CELLS.unlike,
        "Coders times the units that were rated unlike any other",
      );
      unlike.push(Array.from(grid.subarray(start, start + coders), (mark) => (mark === 0 ? null : mark - 1)));
    }
    rows.push(unlike[position]!);
  }
  return rows;
}

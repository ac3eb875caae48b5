import type { CodedVariable } from "../study/coded-units";
import { naturalKey } from "../study/ids";
import { isMissing } from "./numbers";
import { ratingScale, sample, type ScaleOptions } from "./rating-scale";
import { type RatingsLayout, ratingsLayout } from "./ratings-layout";
import { Spellings } from "./spellings";
import type { Table } from "./table";

/** Units times coders. */
const MOST_CELLS = 15_000_000;
/** A column with this many values of its own, and fewer that others use, holds something other than ratings. */
const MANY_VALUES = 10;

export const REPEAT_RULES = ["first", "last", "drop"] as const;

export interface RatingsOptions extends ScaleOptions {
  /** What stands where a coder gave one unit two different ratings. Without it, such a table is refused. */
  repeats?: (typeof REPEAT_RULES)[number];
}

export interface RatingsTable {
  coders: string[];
  units: string[];
  /** Of each unit, where a column names them. */
  participants: string[] | null;
  /** One, or for a long table one for each column of ratings. */
  variables: CodedVariable[];
  /** Everything that was settled or passed over, in sentences. */
  notes: string[];
}

/** Where each row of the table belongs. */
interface Places {
  units: string[];
  coders: string[];
  unitOfRow: number[];
  /** Null in a wide table, where the column gives the coder. */
  coderOfRow: number[] | null;
}

/** Reads a wide table (a unit's id, then a column for each coder) or a long one (unit, coder, rating). */
export function readRatings(table: Table, options: RatingsOptions = {}): RatingsTable {
  if (table.rows.length === 0) throw new Error("The table has a header but no ratings.");
  const layout = ratingsLayout(table);
  checkHeader(table, layout.ratings);
  const places = placeRows(table, layout);
  const { units, coders } = places;
  if (coders.length < 2 || layout.ratings.length === 0) {
    throw new Error(
      `Agreement needs two coders or more, and the table has ${coders.length === 1 ? `only ${coders[0]}` : "no ratings"}. ` +
        "Give it a unit's id, then a column for each coder; or the columns unit, coder and rating.",
    );
  }
  if (units.length * coders.length > MOST_CELLS) {
    throw new Error(
      `The table has ${units.length.toLocaleString("en")} units and ${coders.length.toLocaleString("en")} coders. ` +
        `Units times coders can be at most ${MOST_CELLS.toLocaleString("en")}.`,
    );
  }

  const names = (columns: number[]): string => sample(columns.map((column) => `“${table.header[column]}”`));
  const notes = table.skipped
    .map(({ line, cells }) => `Skipped line ${line} (“${cells.find(Boolean)}”).`)
    .slice(0, 8);
  if (layout.unit.length > 1) notes.push(`Units are told apart by the columns ${names(layout.unit)}.`);
  if (layout.ignored.length > 0) notes.push(`Columns not used: ${names(layout.ignored)}.`);
  const groups = layout.coder === null ? [layout.ratings] : layout.ratings.map((column) => [column]);
  const variables = groups.map((columns) => readVariable(table, columns, places, options, notes));

  const { participant } = layout;
  const participants = participant === null ? null : units.map(() => "");
  table.rows.forEach(({ cells }, row) => {
    if (participants) participants[places.unitOfRow[row]!] = naturalKey(cells[participant!] ?? "");
  });
  return { coders, units, participants, variables, notes };
}

function placeRows({ header, rows }: Table, layout: RatingsLayout): Places {
  const units = new Spellings();
  const coders = new Spellings();
  const required = (line: number, text: string, what: string): string => {
    if (text === "") throw new Error(`Line ${line} does not name its ${what}.`);
    return text;
  };
  const unitOfRow = rows.map(({ line, cells }) =>
    units.positionOf(
      layout.unit.map((column) => required(line, cells[column] ?? "", header[column] || "unit")).join(", "),
    ),
  );
  const { coder } = layout;
  if (coder !== null) {
    const coderOfRow = rows.map(({ line, cells }) =>
      coders.positionOf(required(line, cells[coder] ?? "", "coder")),
    );
    return { units: units.names, coders: coders.names, unitOfRow, coderOfRow };
  }
  layout.ratings.forEach((column, position) => {
    const name = header[column] || `Column ${column + 1}`;
    if (coders.positionOf(name) !== position) {
      throw new Error(`Two columns are named “${name}”. Give each coder one column and a name of their own.`);
    }
  });
  return { units: units.names, coders: coders.names, unitOfRow, coderOfRow: null };
}

function readVariable(
  table: Table,
  columns: readonly number[],
  places: Places,
  options: RatingsOptions,
  notes: string[],
): CodedVariable {
  const firstLines = new Map<string, number>();
  for (const { line, cells } of table.rows) {
    for (const column of columns) if (!firstLines.has(cells[column]!)) firstLines.set(cells[column]!, line);
  }
  const isWide = places.coderOfRow === null;
  const { categories, positions, notes: scaleNotes } = ratingScale(firstLines, options);
  const rows = placeRatings(table, columns, places, { positions, categories }, options, scaleNotes);
  if (!options.categories?.length) checkSharedScale(rows, places.coders, categories, isWide);
  notes.push(...scaleNotes);
  const name = isWide ? "Ratings" : table.header[columns[0]!] || "Ratings";
  return { name, scale: options.ordinal ? "ordinal" : "nominal", categories, isAlternative: false, rows };
}

function placeRatings(
  table: Table,
  columns: readonly number[],
  { units, coders, unitOfRow, coderOfRow }: Places,
  { positions, categories }: { positions: Map<string, number | null>; categories: string[] },
  { repeats }: RatingsOptions,
  notes: string[],
): CodedVariable["rows"] {
  const blank = coders.map((): number | null => null);
  const rows = units.map(() => blank.slice());
  const lines = new Int32Array(units.length * coders.length);
  const same = new Set<string>();
  const differing = new Map<number, string>();
  table.rows.forEach(({ line, cells }, row) => {
    const unit = unitOfRow[row]!;
    const ratings = rows[unit]!;
    columns.forEach((column, position) => {
      const rating = positions.get(cells[column]!) ?? null;
      if (rating === null) return;
      const coder = coderOfRow ? coderOfRow[row]! : position;
      const cell = unit * coders.length + coder;
      const before = ratings[coder] ?? null;
      if (before === rating) same.add(`“${units[unit]}”`);
      else if (before !== null && !repeats) {
        throw new Error(
          `${coders[coder]} rated the unit “${units[unit]}” twice: “${categories[before]}” on line ${lines[cell]} ` +
            `and “${categories[rating]}” on line ${line}. Give each unit an id of its own, or choose a rule for ` +
            "repeats: first, last or drop.",
        );
      } else if (before !== null) differing.set(cell, `“${units[unit]}” by ${coders[coder]}`);
      if (before === null || repeats === "last") ratings[coder] = rating;
      lines[cell] = line;
    });
  });

  if (repeats === "drop") {
    for (const cell of differing.keys()) rows[Math.floor(cell / coders.length)]![cell % coders.length] = null;
  }
  const outcome = repeats === "drop" ? "left out" : `the ${repeats} kept`;
  if (same.size > 0) notes.push(`Rated twice in the same way, and counted once: ${sample([...same])}.`);
  if (differing.size > 0)
    notes.push(`Rated twice in different ways, and ${outcome}: ${sample([...differing.values()])}.`);
  return rows;
}

/** Without a header the first unit would be lost. Coders numbered 1 and 2 are told by the id column's name. */
function checkHeader({ header, rows }: Table, columns: readonly number[]): void {
  const names = columns.map((column) => header[column] ?? "");
  const shape = (id = ""): string => id.replaceAll(/\d+/g, "0");
  const isRating = (name: string): boolean =>
    rows.some(({ cells }) => columns.some((column) => cells[column] === name));
  const isLikeAnId = header[0] !== "" && shape(header[0]) === shape(rows[0]?.cells[0]);
  if (isLikeAnId && names.every((name) => isMissing(name) || isRating(name))) {
    throw new Error(
      `The first row (${sample(header)}) holds ratings. Put a header above it that names the coders.`,
    );
  }
}

/** A column of something else, or a coder who wrote Y and N for yes and no, would pass for total disagreement. */
function checkSharedScale(
  rows: CodedVariable["rows"],
  coders: readonly string[],
  categories: readonly string[],
  isWide: boolean,
): void {
  const users = categories.map(() => new Set<number>());
  for (const row of rows) row.forEach((rating, coder) => rating !== null && users[rating]!.add(coder));
  coders.forEach((name, coder) => {
    const used = categories.filter((_, category) => users[category]!.has(coder));
    const own = categories.filter(
      (_, category) => users[category]!.has(coder) && users[category]!.size === 1,
    );
    const isAlone = own.length === used.length && used.length < categories.length;
    if (!(isAlone && rows.length > 2) && !(own.length >= MANY_VALUES && own.length * 2 > used.length)) return;
    if (own.length === 0) return;
    throw new Error(
      `${isWide ? `The column “${name}”` : name} has ratings that no other coder uses (${sample(own, 4)}). ` +
        `${isWide ? "If it is not a coder, remove it. " : ""}Use one set of codes, or list the categories to accept these.`,
    );
  });
}

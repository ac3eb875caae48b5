import { groups, range } from "d3-array";
import type { CodedVariable } from "../study/agreement/coded-units";
import { naturalKey } from "../study/ids";
import { columnKey } from "./columns";
import { ratingScale, sample, type ScaleOptions } from "./rating-scale";
import { checkFoundScale, checkHeader } from "./ratings-checks";
import { type RatingsLayout, ratingsLayout } from "./ratings-layout";
import { Spellings } from "./spellings";
import type { Table } from "./table";

/** Units times coders times variables. */
const MOST_CELLS = 15_000_000;

export const REPEAT_RULES = ["first", "last", "drop"] as const;

export interface RatingsOptions extends ScaleOptions {
  /** What stands where a coder gave one unit two different ratings. Without it, such a table is refused. */
  repeats?: (typeof REPEAT_RULES)[number];
  /** The name of the one variable to read, in a table with several. */
  only?: string;
}

export interface RatingsTable {
  coders: string[];
  units: string[];
  /** Of each unit, where a column names them. */
  participants: string[] | null;
  /** Several where a long table has several columns of ratings, or a column names the cue or dimension. */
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

/** The cells that hold one variable's ratings. Both lists are positions in the table. */
interface Part {
  name: string;
  rows: number[];
  columns: number[];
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
  const parts = partsOf(table, layout, options.only);
  if (units.length * coders.length * parts.length > MOST_CELLS) {
    throw new Error(
      `The table has ${units.length.toLocaleString("en")} units and ${coders.length.toLocaleString("en")} coders. ` +
        `Units times coders times variables can be at most ${MOST_CELLS.toLocaleString("en")}.`,
    );
  }

  const names = (columns: number[]): string => sample(columns.map((column) => `“${table.header[column]}”`));
  const notes = table.skipped
    .map(({ line, cells }) => `Skipped line ${line} (“${cells.find(Boolean)}”).`)
    .slice(0, 8);
  if (layout.unit.length > 1) notes.push(`Units are told apart by the columns ${names(layout.unit)}.`);
  if (layout.ignored.length > 0) notes.push(`Columns not used: ${names(layout.ignored)}.`);
  const variables: CodedVariable[] = [];
  let failure: unknown;
  for (const part of parts) {
    try {
      variables.push(readVariable(table, part, places, options, notes));
    } catch (error) {
      // One column of timestamps must not cost a long table its other columns.
      failure ??= error;
      notes.push(`Left out “${part.name}”. ${(error as Error).message}`);
    }
  }
  if (variables.length === 0) throw failure;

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

function partsOf(
  { header, rows }: Table,
  { coder, variable, ratings }: RatingsLayout,
  only?: string,
): Part[] {
  const names = new Spellings();
  const everyRow = range(rows.length);
  const byVariable: [number, number[]][] =
    variable === null
      ? [[0, everyRow]]
      : groups(everyRow, (row) => names.positionOf(rows[row]!.cells[variable]!));
  const parts = byVariable.flatMap(([position, own]) =>
    (coder === null ? [ratings] : ratings.map((column) => [column])).map((columns) => {
      const isNamedByColumn = coder !== null && (variable === null || ratings.length > 1);
      const words = [names.names[position], isNamedByColumn && header[columns[0]!]].filter(Boolean);
      return { name: words.join(", ") || "Ratings", rows: own, columns };
    }),
  );
  if (only === undefined) return parts;
  const wanted = parts.filter(({ name }) => columnKey(name) === columnKey(only));
  if (wanted.length > 0) return wanted;
  throw new Error(
    `The table has no ratings named “${only}”. It has ${sample(
      parts.map(({ name }) => name),
      30,
    )}.`,
  );
}

function readVariable(
  table: Table,
  part: Part,
  places: Places,
  options: RatingsOptions,
  notes: string[],
): CodedVariable {
  const firstLines = new Map<string, number>();
  for (const row of part.rows) {
    const { line, cells } = table.rows[row]!;
    for (const column of part.columns)
      if (!firstLines.has(cells[column]!)) firstLines.set(cells[column]!, line);
  }
  const { categories, positions, notes: own } = ratingScale(firstLines, options);
  const rows = placeRatings(table, part, places, { positions, categories }, options, own);
  if (!options.categories?.length) own.push(...checkFoundScale({ rows, categories }, places.coders));
  notes.push(...own.filter((note) => !notes.includes(note)));
  return {
    name: part.name,
    scale: options.ordinal ? "ordinal" : "nominal",
    categories,
    isAlternative: false,
    rows,
  };
}

function placeRatings(
  table: Table,
  part: Part,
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
  part.rows.forEach((row) => {
    const { line, cells } = table.rows[row]!;
    const unit = unitOfRow[row]!;
    const ratings = rows[unit]!;
    part.columns.forEach((column, position) => {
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

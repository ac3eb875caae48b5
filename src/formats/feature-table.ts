import { group, pairs, range, sort } from "d3-array";
import { columnCells, findColumn } from "./columns";
import { checkErrorCells, isSpreadsheetError } from "./error-cells";
import { instantReader } from "./instants";
import { clockMs, holdsNumbers, isMissing, numberReader, numberReaders } from "./numbers";
import { STUDENT_COLUMNS } from "./software-log";
import { Spellings } from "./spellings";
import { readCell } from "./streamed-table";
import type { Row, Table } from "./table";

/** Columns by position. -1 is none. */
export interface FeatureColumns {
  student: number;
  /** Columns of 0 and 1, or a single column of states' names. */
  labels: number[];
  ignored: number[];
  group: number;
  time: number;
}

export interface FeatureTableRow {
  line: number;
  student: string;
  group: string | null;
  values: Float64Array;
  labels: (number | null)[];
  /** The position of the student's next row. */
  next: number | null;
}

export interface ReadFeatures {
  features: { name: string; modality: string }[];
  states: string[];
  /** By student and then, where there is a time column, by time. */
  rows: FeatureTableRow[];
  notes: string[];
}

type Cells = Pick<Table, "header" | "rows">;

const MOST_FEATURES = 2000;
const MOST_STATES = 20;
/** What Cuebook's own export has beside its features. */
const OWN_COLUMNS = ["fold", "class", "time", "sequence", "simulated"];
/** What R and pandas call the column of row numbers. */
const ROW_NUMBERS = /^(|Unnamed: \d+|\.\.\.1)$/;
const STATE_NAME = /^(engaged|concentrat|confus|bored|frustrat|surpris|anxi|delight|neutral|affect$|state$)/i;
/** A column of just a state's name, which "bored_before" is not. */
const STATE_ALONE = new RegExp(`${STATE_NAME.source}[a-z]*([ _]concentration)?$`, "i");
const [YES, NO] = [/^(1([.,]0+)?|true|yes)$/i, /^(0([.,]0+)?|false|no)$/i];

export function guessFeatureColumns(table: Cells): FeatureColumns {
  const { header } = table;
  const time = findColumn(header, ["time", "timestamp"]);
  const student = findColumn(header, STUDENT_COLUMNS);
  const where = (pattern: RegExp): number[] =>
    range(header.length).filter((at) => at !== student && pattern.test(header[at]!));
  return {
    student,
    labels: where(STATE_NAME),
    ignored: where(/(^|[ _.])id$/i),
    group: findColumn(header, ["group", "class", "school"]),
    time: columnCells(table, time).some(Boolean) ? time : -1,
  };
}

/** Every other numeric column is a feature. One whose name starts with posture_ or log_ belongs to that modality. */
export function readFeatureTable(table: Cells, columns: FeatureColumns): ReadFeatures {
  const { header, rows } = table;
  if (columns.student < 0 || columns.labels.length === 0)
    throw new Error("Choose the columns for the student and the states.");
  if (rows.length === 0) throw new Error("The table has a header but no rows.");
  const own = OWN_COLUMNS.map((name) => findColumn(header, [name]));
  // "sequence" and "class" could well be features of someone else's table, but no feature is called "fold".
  const isOwnExport = own[0]! >= 0;
  const taken = [
    columns.student,
    columns.group,
    columns.time,
    ...columns.labels,
    ...columns.ignored,
    ...(isOwnExport ? own : []),
  ];
  const free = range(header.length).filter(
    (column) => !taken.includes(column) && !ROW_NUMBERS.test(header[column]!),
  );
  // States exclude each other, so one that is not being detected would give the answer away.
  const unchosen = free.filter((column) => STATE_ALONE.test(header[column]!) && holdsFlags(table, column));
  const others = free.filter((column) => !unchosen.includes(column));
  const numeric = others.filter(
    (column) => holdsNumbers(columnCells(table, column)) || holdsFlags(table, column),
  );
  // Of two columns with one name, only one can have been chosen as a state or left out.
  const twin = numeric.find((column) =>
    header.some((name, other) => name === header[column] && other !== column),
  );
  if (twin !== undefined) throw new Error(`Two columns are named “${header[twin]}”. Give each its own name.`);
  if (numeric.length > MOST_FEATURES)
    throw new Error(`The table has ${numeric.length} features, and the limit is ${MOST_FEATURES}.`);

  const chainColumn = findColumn(header, isOwnExport ? ["sequence"] : ["lesson", "session"]);
  const unavailable = checkErrorCells(table, {
    facts: [columns.student, columns.time, columns.time < 0 ? -1 : chainColumn],
    values: [columns.group, ...columns.labels, ...numeric],
  });
  const values = featureValues(table, numeric);
  const { states, labels } = readLabels(table, columns.labels);
  const students = spelled(table, columns.student);
  const unnamed = students.indexOf(null);
  if (unnamed >= 0) throw new Error(`Line ${rows[unnamed]!.line} names no student.`);
  const groups = spelled(table, columns.group);
  const chains = spelled(table, chainColumn);
  const times = columns.time < 0 ? null : orderValues(table, columns.time);

  const order = sort(
    range(rows.length),
    (at) => students[at],
    (at) => times?.[at] ?? at,
  );
  const next = new Map<number, number>();
  const byChain = group(order.entries(), ([, at]) => JSON.stringify([students[at], chains[at]]));
  for (const chain of times ? byChain.values() : [])
    for (const [[from], [to]] of pairs(chain)) next.set(from, to);
  const text = others.filter((column) => !numeric.includes(column));
  const note = (words: string, some: number[]): string[] =>
    some.length > 0 ? [`${words} are not features: ${some.map((column) => header[column]).join(", ")}.`] : [];
  return {
    features: numeric.map((column) => ({ name: header[column]!, modality: modalityOf(header[column]!) })),
    states,
    rows: order.map((at, position) => ({
      line: rows[at]!.line,
      student: students[at]!,
      group: groups[at] ?? null,
      values: values[at]!,
      labels: labels[at]!,
      next: next.get(position) ?? null,
    })),
    notes: [...note("Columns without numbers", text), ...note("Other states", unchosen), ...unavailable],
  };
}

/** Each row's values in these columns. NaN is missing, and true and false are 1 and 0. */
export function featureValues(table: Cells, columns: readonly number[]): Float64Array[] {
  const values = table.rows.map(() => new Float64Array(columns.length));
  const readers = numberReaders(columns.map((column) => columnCells(table, column)));
  for (const [at, column] of columns.entries()) {
    const read = holdsFlags(table, column) ? readFlag : readers[at]!;
    for (const [index, row] of table.rows.entries())
      values[index]![at] = readCell(table.header, row, column, read) ?? NaN;
  }
  return values;
}

export function modalityOf(name: string): string {
  return /^posture[_ ]/i.test(name) ? "posture" : /^log[_ ]/i.test(name) ? "interaction" : "other";
}

function readLabels(
  table: Cells,
  columns: readonly number[],
): { states: string[]; labels: (number | null)[][] } {
  const { header, rows } = table;
  const [only] = columns;
  if (columns.length > 1 || holdsFlags(table, only!)) {
    const flags = (row: Row): (number | null)[] =>
      columns.map((column) => readCell(header, row, column, readFlag));
    return { states: columns.map((column) => header[column]!), labels: rows.map(flags) };
  }
  // One stray word among 0 and 1 would otherwise make three states of one.
  const written = columnCells(table, only!);
  if (holdsNumbers(written)) {
    const readNumber = numberReader(written);
    for (const row of rows) readCell(header, row, only!, (text) => isUncoded(text) || readNumber(text));
  }
  const cells = spelled(table, only!).map((cell) => (cell === "?" ? null : cell));
  const states = sort(new Set(cells.filter((cell) => cell !== null)));
  if (states.length > MOST_STATES)
    throw new Error(
      `The column “${header[only!]}” has ${states.length} different values, and the limit for states is ${MOST_STATES}.`,
    );
  return {
    states,
    labels: cells.map((cell) => states.map((state) => (cell === null ? null : Number(cell === state)))),
  };
}

function holdsFlags({ rows }: Cells, column: number): boolean {
  const isFlag = ({ cells }: Row): boolean => YES.test(cells[column]!) || NO.test(cells[column]!);
  const isNeutral = ({ cells }: Row): boolean =>
    isUncoded(cells[column]!) || isSpreadsheetError(cells[column]!);
  return rows.every((row) => isFlag(row) || isNeutral(row)) && rows.some(isFlag);
}

function readFlag(text: string): number | null {
  if (isUncoded(text)) return null;
  if (!YES.test(text) && !NO.test(text)) throw new Error(`“${text}” is neither 0 nor 1.`);
  return Number(YES.test(text));
}

function isUncoded(text: string): boolean {
  return text === "?" || isMissing(text);
}

/** Each cell in the spelling that came first, so that "S01" and "s01" cannot land in different folds. */
function spelled(table: Cells, column: number): (string | null)[] {
  const spellings = new Spellings();
  return columnCells(table, column).map((cell) =>
    isMissing(cell) ? null : spellings.names[spellings.positionOf(cell)]!,
  );
}

function orderValues(table: Cells, column: number): number[] {
  const cells = columnCells(table, column);
  const readInstant = instantReader(cells);
  const read = holdsNumbers(cells)
    ? numberReader(cells)
    : (text: string) => clockMs(text) ?? readInstant(text, "UTC");
  return table.rows.map((row) => {
    const time = readCell(table.header, row, column, read);
    if (time === null) throw new Error(`Line ${row.line} has no time.`);
    return time;
  });
}

import { type ColumnRole, type TimeUnit, unitInName } from "./annotation-columns";
import { dateReader, type DateTime, looksLikeDate } from "./dates";
import { isMissing, numberReader, timeReader } from "./numbers";
import { columnTexts, firstRows } from "./packed-rows";
import { statedTimeUnit } from "./subheader";
import type { LongTable, Row } from "./table";

export interface RowTimes {
  onsetMs: number | null;
  /** Null where the row gives neither an end nor a duration. */
  offsetMs: number | null;
  /** Of the whole recording. */
  lengthMs: number | null;
  /** Set where the onset is a moment on the clock. The two times then count from the epoch. */
  moment?: DateTime;
}

/** No recording is longer than four hours, so larger whole numbers cannot be seconds. */
const LONGEST_RECORDING_S = 4 * 3600;

/** Reads the times of a table's rows. `chosenUnit` is that of columns whose name gives none. */
export function rowTimesReader(
  table: Pick<LongTable, "header" | "units" | "rows">,
  roles: readonly ColumnRole[],
  chosenUnit: TimeUnit | null,
): { read: (row: Row) => RowTimes; notes: string[] } {
  const top = firstRows(table.rows, 50);
  const [onset, offset, duration, length] = (["onset", "offset", "duration", "length"] as const).map(
    (role): TimeColumn => {
      const column = roles.indexOf(role);
      const name = table.header[column] ?? "";
      const isDates = top.some(({ cells }) => looksLikeDate(cells[column] ?? ""));
      const unit = isDates ? null : statedTimeUnit(table, column, unitInName(name));
      return { column, cells: columnTexts(table, column), name, unit, isDates };
    },
  ) as [TimeColumn, TimeColumn, TimeColumn, TimeColumn];
  const counted = [onset, offset, duration].filter(({ column, isDates }) => column >= 0 && !isDates);
  // One column may show which mark is the decimal one for the others.
  const numbers = columnTexts(table, ...counted.map(({ column }) => column));
  const namedUnit = counted.map(({ unit }) => unit).find(Boolean);
  const assumedUnit = chosenUnit || namedUnit ? null : unitFromValues(counted);

  const readerOf = ({
    column,
    cells,
    unit,
    isDates,
  }: TimeColumn): ((row: Row) => DateTime | number | null) => {
    if (column < 0) return () => null;
    const read = isDates
      ? dateReader(cells)
      : timeReader(numbers, unit ?? namedUnit ?? chosenUnit ?? assumedUnit ?? "s");
    return ({ cells: row }) => (isMissing(row[column] ?? "") ? null : read(row[column] ?? ""));
  };
  const [readOnset, readOffset, readDuration] = [readerOf(onset), readerOf(offset), readerOf(duration)];
  const readLength = readerOf(length);
  const inMs = (time: DateTime | number | null): number | null =>
    typeof time === "object" ? (time?.wallMs ?? null) : time;

  const read = (row: Row): RowTimes => {
    const start = readOnset(row);
    const [onsetMs, endMs] = [inMs(start), inMs(readOffset(row))];
    const lengthMs = inMs(readLength(row));
    if (onsetMs === null && endMs !== null) throw new Error("The row has an end but no start.");
    if (onsetMs === null) return { onsetMs, offsetMs: null, lengthMs };
    const durationMs = endMs === null ? inMs(readDuration(row)) : null;
    const offsetMs = durationMs === null ? endMs : onsetMs + durationMs;
    if (offsetMs !== null && offsetMs < onsetMs) throw new Error("The row ends before it starts.");
    return {
      onsetMs,
      offsetMs,
      lengthMs,
      moment: typeof start === "object" ? (start ?? undefined) : undefined,
    };
  };
  return {
    read,
    notes: assumedUnit ? [`Times were read as ${assumedUnit === "s" ? "seconds" : "milliseconds"}.`] : [],
  };
}

interface TimeColumn {
  column: number;
  cells: Iterable<string>;
  name: string;
  /** As its name or a row of units states it. */
  unit: TimeUnit | null;
  isDates: boolean;
}

function unitFromValues(columns: TimeColumn[]): TimeUnit | null {
  let [hasValues, isLong, isWhole] = [false, false, true];
  for (const { cells } of columns) {
    const readNumber = numberReader(cells);
    for (const cell of cells) {
      // A clock time needs no unit, nor does a number with its own.
      if (/:|s$/i.test(cell)) continue;
      try {
        const value = readNumber(cell);
        if (value === null) continue;
        hasValues = true;
        isLong ||= value > LONGEST_RECORDING_S;
        isWhole &&= Number.isInteger(value);
      } catch {
        // A bad cell is reported with its row.
      }
    }
  }
  if (!hasValues) return null;
  if (isLong === isWhole) return isWhole ? "ms" : "s";
  const name = columns[0]?.name ?? "";
  throw new Error(
    `The times in “${name}” could be seconds or milliseconds. Choose the unit, or name the column “${name}_s” or “${name}_ms”.`,
  );
}

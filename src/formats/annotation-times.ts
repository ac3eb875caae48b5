import { max } from "d3-array";
import { type ColumnRole, type TimeUnit, unitInName } from "./annotation-columns";
import { columnCells } from "./columns";
import { dateReader, type DateTime, looksLikeDate } from "./dates";
import { isMissing, numberReader, timeReader } from "./numbers";
import type { Row, Table } from "./table";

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
  table: Pick<Table, "header" | "rows">,
  roles: readonly ColumnRole[],
  chosenUnit: TimeUnit | null,
): { read: (row: Row) => RowTimes; notes: string[] } {
  const [onset, offset, duration, length] = (["onset", "offset", "duration", "length"] as const).map(
    (role) => {
      const column = roles.indexOf(role);
      const cells = column < 0 ? [] : columnCells(table, column);
      return {
        column,
        cells,
        name: table.header[column] ?? "",
        isDates: cells.slice(0, 50).some(looksLikeDate),
      };
    },
  ) as [TimeColumn, TimeColumn, TimeColumn, TimeColumn];
  const counted = [onset, offset, duration].filter(({ column, isDates }) => column >= 0 && !isDates);
  // One column may show which mark is the decimal one for the others.
  const numbers = ([] as string[]).concat(...counted.map(({ cells }) => cells));
  const namedUnit = counted.map(({ name }) => unitInName(name)).find(Boolean);
  const assumedUnit = chosenUnit || namedUnit ? null : unitFromValues(counted);

  const readerOf = ({
    column,
    cells,
    name,
    isDates,
  }: TimeColumn): ((row: Row) => DateTime | number | null) => {
    if (column < 0) return () => null;
    const unit = unitInName(name) ?? namedUnit ?? chosenUnit ?? assumedUnit ?? "s";
    const read = isDates ? dateReader(cells) : timeReader(numbers, unit);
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
  cells: string[];
  name: string;
  isDates: boolean;
}

function unitFromValues(columns: TimeColumn[]): TimeUnit | null {
  const values = columns.flatMap(({ cells }) => {
    const readNumber = numberReader(cells);
    return cells.flatMap((cell) => {
      try {
        return readNumber(cell) ?? [];
      } catch {
        // A clock time needs no unit, and a bad cell is reported with its row.
        return [];
      }
    });
  });
  if (values.length === 0) return null;
  const isLong = (max(values) ?? 0) > LONGEST_RECORDING_S;
  const isWhole = values.every(Number.isInteger);
  if (isLong === isWhole) return isWhole ? "ms" : "s";
  const name = columns[0]?.name ?? "";
  throw new Error(
    `The times in “${name}” could be seconds or milliseconds. Choose the unit, or name the column “${name}_s” or “${name}_ms”.`,
  );
}

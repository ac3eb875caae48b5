import { range } from "d3-array";
import type { Log } from "../study/classroom/log-import";
import { isPrivateColumn } from "../study/private-columns";
import type { Events } from "../study/records/software-log";
import { columnCells, findColumn } from "./columns";
import { looksLikeDate } from "./dates";
import { checkErrorCells } from "./error-cells";
import { type DateOrder, type InstantReader, instantReader } from "./instants";
import { holdsNumbers, isMissing, numberReaders } from "./numbers";
import { Spellings } from "./spellings";
import { readCell, tableBatches, type TableBatch } from "./streamed-table";

/** Columns by position, as DataShop repeats names. -1 is none. */
export interface LogColumns {
  student: number;
  time: number;
  zone: number;
  type: number;
  measures: number[];
  dateOrder: DateOrder;
  /** For times that name no zone, where the zone column has none either. */
  timeZone: string;
}

const MOST_EVENT_TYPES = 200;
const NO_TYPE = "event";
export const STUDENT_COLUMNS = (
  "AnonStudentId login username StudentId UserId student user participant learner " +
  "UserEmail StudentEmail email UserLogin StudentLogin StudentName name"
).split(" ");
const TIME_COLUMNS = ["timestamp", "time", "date time", "event time", "start time", "time ms", "created at"];
const TYPE_COLUMNS = ["event type", "event", "event name", "outcome", "action", "type", "verb"];
/** Ids and counters say when and who, not how. DataShop fills in "Is Last Attempt" from what happened later. */
const NO_MEASURE = /(^|[^a-z])(id|guid|row|index|seq|last|kc)([^a-z]|$)|^$/i;

export function guessLogColumns(top: TableBatch, timeZone: string): LogColumns {
  const { header, rows } = top;
  const student = findColumn(header, STUDENT_COLUMNS);
  const named = findColumn(header, TIME_COLUMNS);
  const time =
    named >= 0 ? named : rows[0]!.cells.findIndex((cell) => looksLikeDate(cell) || /^1\d{9,12}$/.test(cell));
  const type = findColumn(header, TYPE_COLUMNS);
  const measures = numericColumns(top).filter(
    (column) =>
      ![student, time, type].includes(column) &&
      !NO_MEASURE.test(header[column]!.replaceAll(/([a-z])([A-Z])/g, "$1 $2")) &&
      !isPrivateColumn(header[column]!, []) &&
      columnCells(top, column).every((cell) => !(Number(cell) >= 1e9)),
  );
  return {
    student,
    time,
    zone: findColumn(header, ["time zone", "tz"]),
    type,
    measures,
    dateOrder: "auto",
    timeZone,
  };
}

export function numericColumns(top: TableBatch): number[] {
  return range(top.header.length).filter((column) => holdsNumbers(columnCells(top, column)));
}

/** Streams the file. Only the chosen columns are kept, and a row without a student is passed over. */
export async function readLog(
  file: Blob,
  columns: LogColumns,
  onProgress?: (share: number) => void,
): Promise<Log> {
  if (columns.student < 0 || columns.time < 0)
    throw new Error("Choose the columns for the student and the time.");
  const types = new Spellings();
  const ids = new Spellings();
  const events: Events[] = [];
  let readInstant: InstantReader | undefined;
  let typeColumn = "";
  for await (const batch of tableBatches(file)) {
    const { header, rows } = batch;
    typeColumn = header[columns.type] ?? "";
    checkErrorCells(batch, { facts: [columns.student, columns.zone], values: [columns.type] });
    const read = (readInstant ??= instantReader(columnCells(batch, columns.time), columns.dateOrder));
    const readers = numberReaders(columns.measures.map((column) => columnCells(batch, column)));
    for (const row of rows) {
      const { [columns.student]: id = "", [columns.zone]: zone, [columns.type]: type = "" } = row.cells;
      if (isMissing(id)) continue;
      const own = (events[ids.positionOf(id)] ??= {
        timesMs: [],
        typeNames: types.names,
        types: [],
        measures: columns.measures.map((column) => ({ name: header[column]!, values: [] })),
      });
      own.timesMs.push(readCell(header, row, columns.time, (text) => read(text, zone || columns.timeZone)));
      own.types.push(types.positionOf(isMissing(type) ? NO_TYPE : type));
      for (const [at, column] of columns.measures.entries())
        own.measures[at]!.values.push(readCell(header, row, column, readers[at]!));
    }
    if (types.names.length > MOST_EVENT_TYPES) {
      throw new Error(
        `The column “${typeColumn}” has more than ${MOST_EVENT_TYPES} different values, ` +
          "which is the limit for event types. Choose another.",
      );
    }
    onProgress?.(batch.share);
  }
  const garbled = [...ids.names, ...types.names].find((name) => name.includes("\uFFFD"));
  if (garbled)
    throw new Error(`“${garbled}” is not UTF-8 text. Save the log as UTF-8 (in Excel, “CSV UTF-8”).`);
  if (events.length === 0) throw new Error("No row of the log names a student.");
  return { typeColumn, byId: new Map(events.map((own, at) => [ids.names[at]!, own])) };
}

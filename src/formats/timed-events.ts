import { max } from "d3-array";
import { columnCells, columnKey, findColumn } from "./columns";
import { isMissing, type NumberReader, timeReader } from "./numbers";
import { CODER_NAMES } from "./ratings-layout";
import type { Table } from "./table";

export type TimeUnit = "s" | "ms";

/** No recording lasts this many seconds, so larger times are milliseconds. */
const SECONDS_IN_A_DAY = 86_400;

const TEXT_COLUMNS = {
  source: [
    "source",
    "media file",
    "media file name",
    "recording",
    "file",
    "file name",
    "media",
    "video",
    "clip",
    "trial",
    "session",
    "observation id",
  ],
  participant: ["participant", "participant id", "subject", "child", "student"],
  coder: CODER_NAMES,
  dimension: ["dimension", "tier", "behavioral category"],
  code: ["code", "behavior", "behaviour", "cue", "event", "label", "annotation", "value", "category"],
  note: ["note", "notes", "comment", "comments"],
};
const TIME_COLUMNS = {
  onset: ["onset", "start", "begin", "onset time", "start time", "begin time", "time"],
  offset: ["offset", "end", "stop", "offset time", "end time", "stop time"],
  duration: ["duration"],
  length: [
    "recording length",
    "total length",
    "media duration",
    "trial length",
    "clip length",
    "trial duration",
  ],
};
const UNIT_ENDINGS: [string, TimeUnit | null][] = [
  ...["ms", "msec", "milliseconds"].map((ending): [string, TimeUnit] => [ending, "ms"]),
  ...["s", "sec", "secs", "seconds", "ss.msec"].map((ending): [string, TimeUnit] => [ending, "s"]),
  ["", null],
  ["hh:mm:ss.ms", null],
];

/** A row of the table. A text that has no column is empty. */
export interface EventRow extends Record<keyof typeof TEXT_COLUMNS, string> {
  line: number;
  /** Null where the row has no event, and only says that its coder watched its recording. */
  onsetMs: number | null;
  /** Null where the row gives neither an end nor a duration. */
  offsetMs: number | null;
  /** Of the whole recording. */
  lengthMs: number | null;
}

export interface TimedEventsTable {
  rows: EventRow[];
  notes: string[];
}

/** Whether a header is that of timed events. A column named just "time" may be a rating's timestamp instead. */
export function holdsTimedEvents(header: readonly string[]): boolean {
  const onset = findTimeColumn(header, TIME_COLUMNS.onset);
  const code = findColumn(header, TEXT_COLUMNS.code);
  if (!onset || code < 0) return false;
  if (columnKey(header[onset.column] ?? "") !== "time") return true;
  return findColumn(header, ["unit", "unit id", "item", "id", "rating", "label", "value"]) < 0;
}

/** Reads a table with a row for each event. `unit` is that of times whose column does not give one. */
export function readTimedEvents(table: Table, unit?: TimeUnit): TimedEventsTable {
  const { header } = table;
  const onset = findTimeColumn(header, TIME_COLUMNS.onset);
  if (!onset || findColumn(header, TEXT_COLUMNS.code) < 0) {
    throw new Error("A table of timed events needs a column named code and one named onset.");
  }
  const offset = findTimeColumn(header, TIME_COLUMNS.offset);
  const notes: string[] = [];
  const times = [onset, offset].flatMap((found) => (found ? columnCells(table, found.column) : []));
  const usualUnit = onset.unit ?? offset?.unit ?? unit ?? evidentUnit(times, notes);

  const timeIn = (names: readonly string[]): ((cells: string[]) => number | null) => {
    const found = findTimeColumn(header, names);
    if (!found) return () => null;
    const read = timeReader([...times, ...columnCells(table, found.column)], found.unit ?? usualUnit);
    return (cells) => read(cells[found.column] ?? "");
  };
  const readOnset = timeIn(TIME_COLUMNS.onset);
  const readOffset = timeIn(TIME_COLUMNS.offset);
  const readDuration = timeIn(TIME_COLUMNS.duration);
  const readLength = timeIn(TIME_COLUMNS.length);
  const textColumns = Object.entries(TEXT_COLUMNS).map(
    ([field, names]) => [field, findColumn(header, names)] as const,
  );

  const rows = table.rows.map(({ line, cells }): EventRow => {
    const texts = Object.fromEntries(
      textColumns.map(([field, column]) => [field, cells[column] ?? ""]),
    ) as Record<keyof typeof TEXT_COLUMNS, string>;
    try {
      const [onsetMs, durationMs] = [readOnset(cells), readDuration(cells)];
      const offsetMs =
        readOffset(cells) ?? (onsetMs === null || durationMs === null ? null : onsetMs + durationMs);
      if (onsetMs === null && !isMissing(texts.code)) throw new Error(`“${texts.code}” has no onset.`);
      if (onsetMs !== null && onsetMs < 0) throw new Error("The event starts before its recording.");
      if (onsetMs !== null && offsetMs !== null && offsetMs < onsetMs)
        throw new Error("The event ends before it starts.");
      return { ...texts, line, onsetMs, offsetMs, lengthMs: readLength(cells) };
    } catch (error) {
      throw new Error(`Line ${line}: ${(error as Error).message}`, { cause: error });
    }
  });
  return { rows, notes };
}

function findTimeColumn(
  header: readonly string[],
  names: readonly string[],
): { column: number; unit: TimeUnit | null } | undefined {
  return names
    .flatMap((name) =>
      UNIT_ENDINGS.map(([ending, unit]) => ({ column: findColumn(header, [name + ending]), unit })),
    )
    .find(({ column }) => column >= 0);
}

/** The unit that the numbers themselves show. Small whole numbers could be either. */
function evidentUnit(times: readonly string[], notes: string[]): TimeUnit {
  const texts = times.filter((text) => /^[\d.,' ]+$/.test(text) && !isMissing(text));
  if (texts.length === 0) return "s";
  const read: NumberReader = timeReader(texts, "ms");
  const numbers = texts.map((text) => read(text) ?? 0);
  if (max(numbers)! > SECONDS_IN_A_DAY) {
    notes.push("Read the times as milliseconds, since as seconds they would pass 24 hours.");
    return "ms";
  }
  if (!numbers.every(Number.isInteger)) {
    notes.push("Read the times as seconds, since they have decimals.");
    return "s";
  }
  throw new Error(
    `Times such as “${texts.at(-1)}” could be seconds or milliseconds. Choose the time unit, or name the columns ` +
      "onset_s and offset_s, or onset_ms and offset_ms.",
  );
}

import { type ColumnRole, findRoles, type TimeUnit } from "./annotation-columns";
import { annotationErrorCells } from "./annotation-table";
import { rowTimesReader } from "./annotation-times";
import { columnKey, findColumn } from "./columns";
import { isMissing } from "./numbers";
import type { Table } from "./table";
import { skippedNotes } from "./table-shape";

const CODE_NAMES = [
  "code",
  "behavior",
  "behaviour",
  "cue",
  "event",
  "label",
  "annotation",
  "value",
  "category",
];

/** A row of the table. A text that has no column is empty. */
export interface EventRow extends Record<"source" | "participant" | "coder" | "dimension" | "code", string> {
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
  const onset = header[findRoles(header).indexOf("onset")];
  if (onset === undefined || findColumn(header, CODE_NAMES) < 0) return false;
  if (!/^(date)?time(stamp)?$|^shownat$/.test(columnKey(onset))) return true;
  return (
    columnKey(onset) === "time" &&
    findColumn(header, ["unit", "unit id", "item", "id", "rating", "label", "value"]) < 0
  );
}

/** Reads a table with a row for each event. `unit` is that of times whose column does not give one. */
export function readTimedEvents(table: Table, unit?: TimeUnit): TimedEventsTable {
  // Any id may number the events themselves, and a speaker is not who a recording is of.
  const roles = findRoles(table.header.map((name) => (/^(id|name|speaker)$/i.test(name) ? "" : name)));
  const codeColumn = findColumn(table.header, CODE_NAMES);
  if (!roles.includes("onset") || codeColumn < 0) {
    throw new Error("A table of timed events needs a column named code and one named onset.");
  }
  roles[codeColumn] = "code";
  const times = rowTimesReader(table, roles, unit ?? null);
  const errors = annotationErrorCells(table.header, roles);

  const rows = table.rows.map((row): EventRow => {
    errors.check(row);
    const { line, cells } = row;
    const text = (role: ColumnRole): string => cells[roles.indexOf(role)] ?? "";
    try {
      const { onsetMs, offsetMs, lengthMs, moment } = times.read(row);
      const code = text("code");
      if (moment) throw new Error("Onsets must count from the start of their recording, not be dates.");
      if (onsetMs === null && !isMissing(code)) throw new Error(`“${code}” has no onset.`);
      if (onsetMs !== null && onsetMs < 0) throw new Error("The event starts before its recording.");
      const who = { source: text("source"), participant: text("participant"), coder: text("coder") };
      return { ...who, dimension: text("dimension"), code, line, onsetMs, offsetMs, lengthMs };
    } catch (error) {
      throw new Error(`Line ${line}: ${(error as Error).message}`, { cause: error });
    }
  });
  return { rows, notes: [...skippedNotes(table), ...times.notes, ...errors.notes] };
}

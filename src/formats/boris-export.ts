import { sum } from "d3-array";
import { type AnnotationFile, newAnnotationFile } from "../study/exchange/annotation";
import { addBorisEvents, addBorisSpan, type BorisEvent, fileNameOf } from "./boris-events";
import { columnKey, findColumn } from "./columns";
import { ErrorCells } from "./error-cells";
import { checkCodeCount } from "./limits";
import { type NumberReader, timeReader } from "./numbers";
import { columnTexts } from "./packed-rows";
import type { LongTable, Row } from "./table";

const STATUS = ["Status", "Behavior type"];
/** An aggregated export ends in these columns. Before them come as many as the project has variables. */
const AGGREGATED_TAIL = [
  "Subject",
  "Behavior",
  "Behavioral category",
  "Modifiers",
  "Behavior type",
  "Start (s)",
  "Stop (s)",
  "Duration (s)",
  "Comment start",
  "Comment stop",
];

export function isBorisHeader(cells: readonly string[]): boolean {
  const has = (...names: string[]): boolean => findColumn(cells, names) >= 0;
  return (
    has("Behavior") &&
    has("Subject", "Total length", "Media duration (s)", "Behavioral category") &&
    has(...STATUS) &&
    (has("Time") || (has("Start (s)") && has("Stop (s)")))
  );
}

/** The header of an aggregated export that was saved without one, where this row is from such a file. */
export function aggregatedHeaderFor(cells: readonly string[]): string[] | null {
  const type = cells.findIndex((cell) => /^(STATE|POINT)$/i.test(cell));
  const subject = type - AGGREGATED_TAIL.indexOf("Behavior type");
  if (subject < 5 || !/^\d/.test(cells[type + 1] ?? "")) return null;
  return ["Observation id", ...Array.from({ length: subject - 1 }, () => ""), ...AGGREGATED_TAIL];
}

/** Reads a tabular export (a row for each start and stop) or an aggregated one (a row for each event). */
export function readBorisExport(table: LongTable, fileSource: string): AnnotationFile {
  const { header, rows, skipped } = table;
  checkCodeCount(rows.length);
  const isTabular = findColumn(header, ["Start (s)"]) < 0;
  const file = newAnnotationFile(isTabular ? "BORIS tabular export" : "BORIS aggregated export");
  const text = (...names: string[]): ((row: Row) => string) => {
    const column = findColumn(header, names);
    return (row) => row.cells[column] ?? "";
  };
  const time = (name: string): ((row: Row) => ReturnType<NumberReader>) => {
    const column = findColumn(header, [name]);
    const read = timeReader(columnTexts(table, column), "s", ".,");
    return (row) => read(row.cells[column] ?? "");
  };
  const all = (pattern: RegExp, separator: string): ((row: Row) => string) => {
    const columns = header.flatMap((name, column) => (pattern.test(columnKey(name)) ? column : []));
    return (row) => [...new Set(columns.map((column) => row.cells[column]))].filter(Boolean).join(separator);
  };
  const [id, subject, code, category] = [
    text("Observation id"),
    text("Subject"),
    text("Behavior"),
    text("Behavioral category"),
  ];
  const [status, media] = [text(...STATUS), text("Media file name", "Media file path", "Media file")];
  const length = text("Media duration (s)", "Total length");
  const [modifiers, comment] = [all(/^modifiers?\d*$/, "|"), all(/^comment(start|stop)?$/, "; ")];
  const [start, stop] = [time(isTabular ? "Time" : "Start (s)"), time("Stop (s)")];
  const idAboveHeader = skipped.find(({ cells }) => columnKey(cells[0] ?? "") === "observationid")?.cells[1];

  const facts = [
    "Observation id",
    "Subject",
    "Behavior",
    "Behavioral category",
    "Time",
    "Start (s)",
    "Stop (s)",
  ];
  const errors = new ErrorCells(header, { facts: facts.map((name) => findColumn(header, [name])) });

  const events: BorisEvent[] = [];
  const lastMs = new Map<string, number>();
  for (const row of rows) {
    const { line } = row;
    try {
      const broken = errors.problemIn(row);
      if (broken) throw new Error(broken);
      const timeMs = start(row);
      if (timeMs === null || !code(row)) throw new Error("The time or the behaviour is missing.");
      const source = id(row) || idAboveHeader || fileSource;
      const durationMs = sum(length(row).split(";"), (seconds) => Number(seconds.replace(",", ".")) * 1000);
      file.sources.set(source, { media: fileNameOf(media(row)) || undefined, durationMs });
      lastMs.set(source, Math.max(timeMs, lastMs.get(source) ?? 0));
      const who = { line, source, timeMs, subject: subject(row), code: code(row), category: category(row) };
      const event = { ...who, modifiers: modifiers(row), comment: comment(row) };
      const role = status(row).toLowerCase();
      if (role === "point") addBorisSpan(file, event, timeMs);
      else if (isTabular && (role === "start" || role === "stop")) events.push({ ...event, role });
      else if (isTabular) throw new Error(`The status is “${status(row)}”, not START, STOP or POINT.`);
      else {
        const stopMs = stop(row);
        if (stopMs === null || stopMs < timeMs)
          throw new Error("The stop time is missing or before the start.");
        addBorisSpan(file, event, stopMs);
      }
    } catch (error) {
      file.problems.push({ line, text: (error as Error).message });
    }
  }
  addBorisEvents(file, events, lastMs);
  return file;
}

import { some } from "d3-array";
import type { AnnotationStream } from "../study/annotation-stream";
import {
  type Annotation,
  type AnnotationFile,
  newAnnotationFile,
  OUTCOME,
} from "../study/exchange/annotation";
import type { ColumnRole, TimeUnit } from "./annotation-columns";
import { rowTimesReader } from "./annotation-times";
import { columnKey, columnsWith } from "./columns";
import { dateReader } from "./dates";
import { ErrorCells } from "./error-cells";
import { checkCodeCount, checkSourceCount, MOST_HELD } from "./limits";
import { columnTexts } from "./packed-rows";
import type { LongTable, Row } from "./table";

export interface TableLayout {
  roles: readonly ColumnRole[];
  /** For columns whose name gives none. Null takes it from values that can only be one of the two. */
  unit: TimeUnit | null;
  /** Whether "smile; delay" in a cell is two codes. */
  splitCodes: boolean;
  /** Where sources are lessons, "lesson 1" of another class or date is another source. */
  areLessons?: boolean;
}

/** Where and when each row is. A row that cannot be used has the source -1, and a time that is not given is NaN. */
interface Placing {
  sources: { name: string; originMs: number }[];
  sourceOfRow: Int32Array;
  onsetsMs: Float64Array;
  offsetsMs: Float64Array;
}

/** Observations, timed events or trial-by-cue cells, long or wide. An empty cell gives an empty code. */
export function readAnnotationTable(
  table: LongTable,
  layout: TableLayout,
  fileSource: string,
): AnnotationFile {
  checkCodeCount(table.rows.length * columnsWith(layout.roles, "code").length);
  const file = streamAnnotationTable(table, layout, fileSource);
  return { ...file, annotations: [...file.annotations] };
}

/** `readAnnotationTable` for a table of any length. Every row has been checked by the time it returns. */
export function streamAnnotationTable(
  table: LongTable,
  layout: TableLayout,
  fileSource: string,
): AnnotationStream {
  const { header, skipped } = table;
  checkRoles(table, layout.roles);
  const file = newAnnotationFile("Table");
  const unread = header.filter((name, column) => name && layout.roles[column] === "ignore");
  if (unread.length > 0) file.warnings.push({ line: 0, text: `Columns not read: ${unread.join(", ")}.` });
  const placing = placeRows(table, layout, fileSource, file);
  for (const { line } of skipped) file.warnings.push({ line, text: "Not part of the table: left out." });
  return { ...file, annotations: { [Symbol.iterator]: () => annotationsOf(table, layout, placing) } };
}

/** Adds the table's sources, problems and warnings to `file`. */
function placeRows(table: LongTable, layout: TableLayout, fileSource: string, file: AnnotationFile): Placing {
  const { header, rows } = table;
  const { roles } = layout;
  const [sourceOf, participantOf] = [cellOf(roles, "source"), cellOf(roles, "participant")];
  const [classOf, dateOf] = [cellOf(roles, "class"), cellOf(roles, "date")];
  const readDate = dateReader(columnTexts(table, roles.indexOf("date")));
  const times = rowTimesReader(table, roles, layout.unit);
  const errors = annotationErrorCells(header, roles);
  const positions = new Map<string, number>();
  const onClock = new Set<string>();
  const firstPlaces = new Map<string, string>();
  const sourceOfRow = new Int32Array(rows.length).fill(-1);
  const [onsetsMs, offsetsMs] = [new Float64Array(rows.length), new Float64Array(rows.length)];

  const place = (row: Row, index: number): void => {
    const broken = errors.problemIn(row);
    if (broken) throw new Error(broken);
    const { onsetMs, offsetMs, moment } = times.read(row);
    const start = moment ?? (dateOf(row) ? readDate(dateOf(row)) : undefined);
    const className = classOf(row);
    if (onsetMs === null && !/[\p{L}\p{N}]/u.test(participantOf(row) + sourceOf(row)))
      throw new Error("The row names no participant, trial or time.");
    let source = sourceOf(row) || [className, start?.day].filter(Boolean).join(" ") || fileSource;
    if (layout.areLessons && sourceOf(row)) {
      const where = [className, dateOf(row) && start?.day].filter(Boolean).join(" ");
      if (!firstPlaces.has(source)) firstPlaces.set(source, where);
      if (where && where !== firstPlaces.get(source)) source = `${source}, ${where}`;
    }
    const known = positions.get(source);
    if (
      known === undefined ||
      (moment && moment.wallMs < (file.sources.get(source)?.start?.wallMs ?? Infinity))
    )
      file.sources.set(source, { className: className || undefined, start });
    if (moment) onClock.add(source);
    sourceOfRow[index] = known ?? positions.size;
    if (known === undefined) positions.set(source, positions.size);
    onsetsMs[index] = onsetMs ?? NaN;
    offsetsMs[index] = offsetMs ?? onsetMs ?? NaN;
  };

  let index = 0;
  for (const row of rows) {
    try {
      place(row, index++);
    } catch (error) {
      if (file.problems.push({ line: row.line, text: (error as Error).message }) > MOST_HELD.problems) {
        const [first] = file.problems;
        throw new Error(
          `More than ${MOST_HELD.problems.toLocaleString("en")} rows cannot be used. Line ${first?.line}: ${first?.text}`,
          { cause: error },
        );
      }
    }
    checkSourceCount(positions.size);
  }
  for (const text of [...times.notes, ...errors.notes, ...gapNotes(table, roles)])
    file.warnings.push({ line: 0, text });
  const sources = Array.from(file.sources, ([name, { start }]) => ({
    name,
    originMs: onClock.has(name) ? (start?.wallMs ?? 0) : 0,
  }));
  return { sources, sourceOfRow, onsetsMs, offsetsMs };
}

function* annotationsOf(
  { header, rows }: LongTable,
  { roles, splitCodes: splits }: TableLayout,
  { sources, sourceOfRow, onsetsMs, offsetsMs }: Placing,
): Generator<Annotation> {
  const codeColumns = columnsWith(roles, "code");
  const [participantOf, coderOf] = [cellOf(roles, "participant"), cellOf(roles, "coder")];
  const [dimensionOf, noteOf] = [cellOf(roles, "dimension"), cellOf(roles, "note")];
  let index = -1;
  for (const row of rows) {
    if (sourceOfRow[++index]! < 0) continue;
    const { name: source, originMs } = sources[sourceOfRow[index]!]!;
    const isTimed = !Number.isNaN(onsetsMs[index]);
    const onsetMs = isTimed ? onsetsMs[index]! - originMs : null;
    const offsetMs = isTimed ? offsetsMs[index]! - originMs : null;
    const [participant, coder, note, line] = [participantOf(row), coderOf(row), noteOf(row), row.line];
    for (const column of codeColumns) {
      const dimension = dimensionOf(row) || (header[column] ?? "");
      const written = row.cells[column] ?? "";
      if (dimension === OUTCOME && written === "coded") continue;
      for (const code of splits ? splitCodes(written) : [written])
        yield { source, participant, coder, dimension, code, onsetMs, offsetMs, note, line };
    }
  }
}

/** Merged cells, or an id that is written only on its first row, leave the rows below it without one. */
function gapNotes(table: LongTable, roles: readonly ColumnRole[]): string[] {
  const hasGaps = (column: number): boolean =>
    some(columnTexts(table, column), (text) => text === "") && some(columnTexts(table, column), Boolean);
  return columnsWith(roles, "source", "participant", "coder")
    .filter(hasGaps)
    .map(
      (column) => `Some rows leave “${table.header[column]}” empty, and do not take it from the row above.`,
    );
}

/** A note is kept as it stands, whatever it says. */
export function annotationErrorCells(header: readonly string[], roles: readonly ColumnRole[]): ErrorCells {
  return new ErrorCells(header, {
    facts: columnsWith(roles, "source", "participant", "coder", "class", "date", "dimension"),
    values: columnsWith(roles, "code", "onset", "offset", "duration", "length"),
  });
}

function cellOf(roles: readonly ColumnRole[], role: ColumnRole): (row: Row) => string {
  const column = roles.indexOf(role);
  return column < 0 ? () => "" : (row) => row.cells[column] ?? "";
}

function checkRoles({ header, rows }: LongTable, roles: readonly ColumnRole[]): void {
  const found = `The header holds: ${header
    .slice(0, 12)
    .map((name) => name.slice(0, 30))
    .join(", ")}.`;
  if (!roles.some((role) => role === "participant" || role === "source" || role === "onset")) {
    throw new Error(`No column is named as the participant, the trial or the onset. ${found}`);
  }
  if (!roles.includes("code")) throw new Error(`No column is named as holding codes. ${found}`);
  if (roles.includes("offset") && !roles.includes("onset"))
    throw new Error(`There is a column of ends but none of starts. ${found}`);
  if (rows.length === 0) throw new Error("The table has a header but no rows.");
  const used = header.filter((_, column) => roles[column] !== "ignore");
  const twice = used.find(
    (name) => header.filter((other) => columnKey(other) === columnKey(name)).length > 1,
  );
  if (twice) throw new Error(`Two columns are both named “${twice}”. Give each its own name.`);
}

function splitCodes(written: string): string[] {
  const codes = written.split(";").map((code) => code.trim());
  return codes.some(Boolean) ? [...new Set(codes.filter(Boolean))] : [""];
}

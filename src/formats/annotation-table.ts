import { type AnnotationFile, newAnnotationFile, OUTCOME } from "../study/exchange/annotation";
import type { ColumnRole, TimeUnit } from "./annotation-columns";
import { rowTimesReader } from "./annotation-times";
import { columnCells, columnKey } from "./columns";
import { dateReader } from "./dates";
import { checkCodeCount } from "./limits";
import type { Row } from "./table";
import type { ShapedTable } from "./table-shape";

export interface TableLayout {
  roles: readonly ColumnRole[];
  /** For columns whose name gives none. Null takes it from values that can only be one of the two. */
  unit: TimeUnit | null;
  /** Whether "smile; delay" in a cell is two codes. */
  splitCodes: boolean;
  /** Where sources are lessons, "lesson 1" of another class or date is another source. */
  areLessons?: boolean;
}

/** Observations, timed events or trial-by-cue cells, long or wide. An empty cell gives an empty code. */
export function readAnnotationTable(
  table: ShapedTable,
  layout: TableLayout,
  fileSource: string,
): AnnotationFile {
  const { header, rows, skipped } = table;
  const { roles } = layout;
  const file = newAnnotationFile("Table");
  const codeColumns = checkRoles(table, roles);
  checkCodeCount(rows.length * codeColumns.length);
  const cell = (role: ColumnRole): ((row: Row) => string) => {
    const column = roles.indexOf(role);
    return column < 0 ? () => "" : (row) => row.cells[column] ?? "";
  };
  const [sourceOf, participantOf, coderOf, noteOf] = [
    cell("source"),
    cell("participant"),
    cell("coder"),
    cell("note"),
  ];
  const [classOf, dateOf, dimensionOf] = [cell("class"), cell("date"), cell("dimension")];
  const readDate = dateReader(roles.includes("date") ? columnCells(table, roles.indexOf("date")) : []);
  const times = rowTimesReader(table, roles, layout.unit);
  const onClock = new Set<string>();
  const firstPlaces = new Map<string, string>();

  for (const row of rows) {
    const { line } = row;
    try {
      const { onsetMs, offsetMs: endMs, moment } = times.read(row);
      const offsetMs = endMs ?? onsetMs;
      const start = moment ?? (dateOf(row) ? readDate(dateOf(row)) : undefined);
      const [participant, coder, note, className] = [
        participantOf(row),
        coderOf(row),
        noteOf(row),
        classOf(row),
      ];
      if (onsetMs === null && !/[\p{L}\p{N}]/u.test(participant + sourceOf(row)))
        throw new Error("The row names no participant, trial or time.");
      let source = sourceOf(row) || [className, start?.day].filter(Boolean).join(" ") || fileSource;
      if (layout.areLessons && sourceOf(row)) {
        const place = [className, dateOf(row) && start?.day].filter(Boolean).join(" ");
        if (!firstPlaces.has(source)) firstPlaces.set(source, place);
        if (place && place !== firstPlaces.get(source)) source = `${source}, ${place}`;
      }
      const known = file.sources.get(source);
      if (!known || (moment && moment.wallMs < (known.start?.wallMs ?? Infinity))) {
        file.sources.set(source, { className: className || undefined, start });
      }
      if (moment) onClock.add(source);
      for (const column of codeColumns) {
        const dimension = dimensionOf(row) || (header[column] ?? "");
        const written = row.cells[column] ?? "";
        if (dimension === OUTCOME && written === "coded") continue;
        for (const code of layout.splitCodes ? splitCodes(written) : [written]) {
          file.annotations.push({
            source,
            participant,
            coder,
            dimension,
            code,
            onsetMs,
            offsetMs,
            note,
            line,
          });
        }
      }
    } catch (error) {
      file.problems.push({ line, text: (error as Error).message });
    }
  }
  for (const each of onClock.size > 0 ? file.annotations : []) {
    if (each.onsetMs === null || each.offsetMs === null || !onClock.has(each.source)) continue;
    const startMs = file.sources.get(each.source)?.start?.wallMs ?? 0;
    each.onsetMs -= startMs;
    each.offsetMs -= startMs;
  }

  const unread = header.filter((name, column) => name && roles[column] === "ignore");
  if (unread.length > 0) file.warnings.push({ line: 0, text: `Columns not read: ${unread.join(", ")}.` });
  for (const text of times.notes) file.warnings.push({ line: 0, text });
  for (const { line } of skipped) file.warnings.push({ line, text: "Not part of the table: left out." });
  return file;
}

/** The columns that hold codes. */
function checkRoles({ header, rows }: ShapedTable, roles: readonly ColumnRole[]): number[] {
  const found = `The header holds: ${header
    .slice(0, 12)
    .map((name) => name.slice(0, 30))
    .join(", ")}.`;
  const codeColumns = roles.flatMap((role, column) => (role === "code" ? column : []));
  if (!roles.some((role) => role === "participant" || role === "source" || role === "onset")) {
    throw new Error(`No column is named as the participant, the trial or the onset. ${found}`);
  }
  if (codeColumns.length === 0) throw new Error(`No column is named as holding codes. ${found}`);
  if (roles.includes("offset") && !roles.includes("onset"))
    throw new Error(`There is a column of ends but none of starts. ${found}`);
  if (rows.length === 0) throw new Error("The table has a header but no rows.");
  const used = header.filter((_, column) => roles[column] !== "ignore");
  const twice = used.find(
    (name) => header.filter((other) => columnKey(other) === columnKey(name)).length > 1,
  );
  if (twice) throw new Error(`Two columns are both named “${twice}”. Give each its own name.`);
  return codeColumns;
}

function splitCodes(written: string): string[] {
  const codes = written.split(";").map((code) => code.trim());
  return codes.some(Boolean) ? [...new Set(codes.filter(Boolean))] : [""];
}

import { OUTCOME, TRANSCRIPT } from "../study/exchange/annotation";
import { UNCERTAINTY_CODEBOOK } from "../study/video/codebook-preset";
import { columnKey, findColumn } from "./columns";
import { isSpreadsheetError } from "./error-cells";
import { isMissing } from "./numbers";
import { firstRows } from "./packed-rows";
import type { LongTable } from "./table";

/**
 * What a column holds. There may be several `code` columns: each is a dimension of its own (a wide table), unless a
 * `dimension` column names it row by row (a long one).
 */
export type ColumnRole = keyof typeof USUAL_NAMES | "code" | "ignore";

export type TimeUnit = "s" | "ms";

const withUnits = (...names: string[]): string[] =>
  names.flatMap((name) =>
    ["ms", "msec", "s", "sec", "secs", "seconds", "milliseconds", "ss.msec", "", "hh:mm:ss.ms"].map(
      (unit) => name + unit,
    ),
  );

export const CODER_NAMES: string[] = ["coder", "rater", "annotator", "observer", "judge", "worker"].flatMap(
  (name) => [name, `${name} id`, `${name} name`],
);

/** For each role, in order of preference. */
const USUAL_NAMES = {
  source: [
    [
      "source",
      "trial",
      "trial id",
      "trial number",
      "lesson",
      "lesson id",
      "session",
      "session id",
      "recording",
    ],
    [
      "media file",
      "media file name",
      "media",
      "video",
      "video file",
      "clip",
      "file",
      "file name",
      "observation id",
    ],
  ].flat(),
  participant: [
    [
      "participant",
      "study code",
      "participant id",
      "student id",
      "student",
      "child id",
      "child",
      "subject id",
    ],
    ["subject", "user id", "pupil", "login", "username", "student name", "name", "speaker", "id"],
  ].flat(),
  coder: CODER_NAMES,
  class: ["class", "class name", "class id", "period"],
  date: ["date", "lesson date", "observation date"],
  dimension: ["dimension", "tier", "cue", "variable", "behavioral category", "category"],
  onset: [
    ...withUnits(
      "onset",
      "onset time",
      "start",
      "start time",
      "begin",
      "begin time",
      "from",
      "ms offset from start",
    ),
    "shown at",
    "timestamp",
    "date time",
    ...withUnits("time"),
  ],
  offset: withUnits("offset", "offset time", "end", "end time", "stop", "stop time", "to"),
  duration: withUnits("duration"),
  length: withUnits(
    "recording length",
    "total length",
    "media duration",
    "trial length",
    "clip length",
    "trial duration",
  ),
  note: ["note", "notes", "comment", "comments"],
};

/** The columns of a long table that hold what its dimension column names. */
const VALUE_NAMES = ["code", "value", "mark", "label", "annotation", "present", "rating", "text"];
const CODE_NAMES = [
  ["code", "label", "event", "cue", "annotation", "affect", "behavior", "behaviour", "intervention"],
  ["emotion", "affective state", "uncertain", OUTCOME, TRANSCRIPT, UNCERTAINTY_CODEBOOK.label.name],
  UNCERTAINTY_CODEBOOK.cues.map((cue) => cue.name),
].flat();
const NOT_CODES = new RegExp(
  "name|birth|^dob$|password|mail|.value$|" +
    "^(age|sex|gender|seat|condition|difficult|correct|simulated|flagged|assisted|amended|blind|number)",
);
/** Read as codes, these would put names into the scheme. */
const NAMES_SOMEONE = /^(first|last|user|teacher|school|parent)$/;
const MARK = /^(0|1|x|y|n|yes|no|true|false|present|absent|cannot see)$/i;
const SAMPLE_ROWS = 2000;

/** The roles that columns' names give away. Which columns hold codes is left open. */
export function findRoles(header: readonly string[]): ColumnRole[] {
  const roles = header.map((): ColumnRole => "ignore");
  for (const [role, names] of Object.entries(USUAL_NAMES)) {
    const column = findColumn(header, names);
    if (column >= 0) roles[column] = role as ColumnRole;
  }
  return roles;
}

/** A role for each column, from its name and values. `ownNames` are the study's dimensions or cues. */
export function guessRoles(
  table: Pick<LongTable, "header" | "rows">,
  ownNames: readonly string[] = [],
): ColumnRole[] {
  const { header } = table;
  const roles = findRoles(header);
  const valueColumn = findColumn(header, VALUE_NAMES);
  if (roles.includes("dimension") && valueColumn >= 0) return roles.with(valueColumn, "code");

  const known = new Set(
    [...CODE_NAMES, ...ownNames].flatMap((name) => [columnKey(name), columnKey(`${name} unmuted`)]),
  );
  const usual = new Set(Object.values(USUAL_NAMES).flat().map(columnKey));
  const sample = firstRows(table.rows, SAMPLE_ROWS);
  const candidates = header.flatMap((name, column) => {
    const key = columnKey(name);
    if (roles[column] === "dimension" || known.has(key)) return { column, isKnown: true, isMarks: false };
    if (key === "" || usual.has(key) || NOT_CODES.test(key)) return [];
    const filled = sample
      .map((row) => row.cells[column] ?? "")
      .filter((cell) => !isMissing(cell) && !isSpreadsheetError(cell));
    return { column, isKnown: false, isMarks: filled.length > 0 && filled.every((cell) => MARK.test(cell)) };
  });
  // With no familiar name to go by, the other columns are codes, unless the table could be a roster.
  const isCoded = roles.includes("onset") || roles.includes("source") || candidates.length <= 2;
  const takesAll = isCoded && !candidates.some(({ isKnown }) => isKnown);
  for (const { column, isKnown, isMarks } of candidates) {
    const isTaken = takesAll && !NAMES_SOMEONE.test(columnKey(header[column] ?? ""));
    if (isTaken || isKnown || isMarks) roles[column] = "code";
  }
  return roles;
}

/** The unit that a time column's name states, as "onset_ms" and "Start (s)" do. */
export function unitInName(name: string): TimeUnit | null {
  const words = name.replaceAll(/([a-z])([A-Z])/g, "$1 $2");
  // ELAN names a column of seconds "ss.msec", and one of clock times "hh:mm:ss.ms".
  if (/ss\.ms/i.test(name)) return "s";
  if (/(^ms|ms$|msec|milli)/.test(columnKey(name))) return "ms";
  return /(^|[^a-z])s([^a-z]|$)|sec(ond)?s?\W*$/i.test(words) ? "s" : null;
}

import { looksLikeCode } from "../study/child-codes";
import { isPrivateColumn } from "../study/private-columns";
import { columnCells, columnKey, findColumn } from "./columns";
import type { Table } from "./table";

const USUAL_NAMES = {
  file: [
    "file",
    "file name",
    "video",
    "video file",
    "video name",
    "clip",
    "recording",
    "path",
    "file path",
    "media",
  ],
  participant: [
    ...["participant", "subject", "subj", "sub", "child", "study"].flatMap((who) => [
      `${who} id`,
      `${who} code`,
    ]),
    "participant",
    "subject",
    "pid",
    "id",
    "child",
    "child name",
    "participant name",
    "name",
  ],
  trial: ["trial", "trial number", "trial no", "trial num", "trial index", "trial id", "trial name"],
  start: timed("start", "start time", "trial start", "onset", "trial onset", "begin", "begin time"),
  end: timed("end", "end time", "trial end", "offset", "trial offset", "stop", "stop time"),
  feedback: timed("feedback time", "feedback onset", "feedback at", "feedback"),
  exclusion: ["exclusion", "exclusion reason", "exclude", "excluded", "exclude reason"],
  consent: ["consent", "video privacy", "privacy"],
};

export type Role = keyof typeof USUAL_NAMES | "participant-detail" | "trial-detail" | "ignore";

/** How to read a lab's table of participants or trials. */
export interface TableLayout {
  /** By column. */
  roles: Role[];
  /** For times that are plain numbers under a header that names no unit. */
  unit: "s" | "ms";
  feedbackFrom: "trial" | "recording";
}

/** The layout that the headers suggest. A column that may say who a child is, or holds dates, is left out. */
export function guessLayout(table: Table): TableLayout {
  const found = new Map(
    Object.entries(USUAL_NAMES).map(([role, names]) => [findColumn(table.header, names), role as Role]),
  );
  const isAboutTrials = [...found].some(
    ([column, role]) => column >= 0 && ["file", "trial", "start"].includes(role),
  );
  const participantAt = findColumn(table.header, USUAL_NAMES.participant);
  const isPrivate = privateColumns(table, participantAt);
  const roles = table.header.map((name, column): Role => {
    const cells = columnCells(table, column);
    const role = found.get(column);
    // A column called "feedback" may as well hold what was said.
    if (role && (columnKey(name) !== "feedback" || cells.some((cell) => /^\d/.test(cell)))) return role;
    if (!name || isPrivate[column] || cells.some((cell) => DATE.test(cell))) return "ignore";
    return !isAboutTrials ||
      /^(child)?(age(in|days|months|years|mo|yrs|group|$)|gender|sex$)/.test(columnKey(name))
      ? "participant-detail"
      : "trial-detail";
  });
  return { roles, unit: "s", feedbackFrom: "trial" };
}

/** By column, whether it may never be kept as a detail. */
export function privateColumns(table: Table, participantAt: number): boolean[] {
  const nameColumns = table.header.flatMap((name, column) =>
    column === participantAt || /^(child|participant|first|last|full|sur)?name$/.test(columnKey(name))
      ? column
      : [],
  );
  const names = nameColumns
    .flatMap((column) => columnCells(table, column))
    .filter((text) => !looksLikeCode(text));
  return table.header.map((name, column) => isPrivateColumn(name, columnCells(table, column), names));
}

/** The unit that a header names, as in "onset_ms" or "Start (s)". */
export function unitOf(header: string): "s" | "ms" | null {
  if (/(ms|msec|milliseconds)$/.test(columnKey(header))) return "ms";
  return /(start|end|time|set|begin|stop|at|feedback)(s|sec|secs|seconds)$/.test(columnKey(header))
    ? "s"
    : null;
}

/** With an age, the date of a visit gives away a birthdate. */
const DATE = /^\d{1,4}[-/.]\d{1,2}[-/.]\d{2,4}\b/;

function timed(...names: string[]): string[] {
  return names.flatMap((name) =>
    ["", "ms", "msec", "milliseconds", "s", "sec", "secs", "seconds"].map((unit) => name + unit),
  );
}

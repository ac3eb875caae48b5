import { columnKey } from "./columns";
import type { Row } from "./delimited-rows";
import { isMissing } from "./numbers";

/** The rows straight under a header that describe its columns. */
export interface Subheader {
  length: number;
  /** By column, what a row of units says, without brackets. Empty where it says nothing. */
  units: string[];
}

const TIME_UNITS: [RegExp, "s" | "ms"][] = [
  [/^(ms|msecs?|milliseconds?)$/i, "ms"],
  [/^(s|secs?|seconds?|(h+:)?m+:s+([.:,]\w+)?)\.?$/i, "s"],
];
const OTHER_UNIT = new RegExp(
  "^([µμun]s|mins?|minutes?|h|hrs?|hours?|days?|months?|y(ea)?rs?|frames?|ticks?|samples?|[cmk]?m|px|pixels?|" +
    "deg(rees?)?|rad(ians?)?|°|k?hz|db|bpm|[km]?g|%|percent|counts?|points?|scores?|number|integer|a\\.u\\.|0/1|[ymd/. -]{8,}[hms: ]*)$",
  "i",
);
const KIND_OF_TEXT = /^(id|text|string|name|code|label|category|units?:?)$/i;
const DASHES = /^[-–—]+$/;
const BRACKETED = /^[([](?![\d.,]+.$)(.*)[)\]]$/;
const NUMERIC = /^[-+−]?[\d.,:]*\d([\d.,:/ TZ+-]*|e[-+]?\d+)$/i;
const QUALTRICS_ID = /^\{.ImportId.:/;
const SURVEY_MONKEY_KIND = /^(Open-Ended )?Response$/;

/** `top` is the first rows under the header. A row that could as well be data is left to be data. */
export function findSubheader(header: readonly string[], top: readonly Row[]): Subheader {
  const rows = top.map(({ cells }) => cells);
  const ids = rows.slice(0, 2).findIndex((cells) => cells.some((cell) => QUALTRICS_ID.test(cell)));
  if (ids >= 0) return { length: ids + 1, units: [] };

  for (const length of [2, 1]) {
    const data = rows.slice(length);
    if (data.length === 0) continue;
    const isNumeric = header.map((_, column) => {
      const filled = data.map((cells) => cells[column] ?? "").filter((cell) => !isMissing(cell));
      return filled.filter((cell) => NUMERIC.test(cell)).length * 2 > filled.length;
    });
    const own = rows.slice(0, length);
    const units = own.find((cells) => holdsUnits(cells, isNumeric));
    if (own.every((cells) => cells === units || holdsLabels(cells, header, isNumeric, data)))
      return { length, units: (units ?? []).map((cell) => (DASHES.test(cell) ? "" : bare(cell))) };
  }
  return { length: 0, units: [] };
}

/**
 * The unit that a row of units gives a column of times, where `named` is the one in the column's name. Throws where
 * skipping that row would have the times read in another unit than it says.
 */
export function statedTimeUnit(
  { header, units }: { header: readonly string[]; units?: readonly string[] },
  column: number,
  named: "s" | "ms" | null,
): "s" | "ms" | null {
  const stated = units?.[column] ?? "";
  if (stated === "" || /^(number|integer|y+|[ymd]+[/. -].*)$/i.test(stated)) return named;
  const unit = timeUnit(stated);
  if (unit && (unit === (named ?? unit) || stated.includes(":"))) return named ?? unit;
  throw new Error(
    `The row of units gives “${header[column]}” in “${stated}”` +
      (unit ? ", which its name contradicts." : ". Give times in s or ms."),
  );
}

function timeUnit(text: string): "s" | "ms" | undefined {
  return TIME_UNITS.find(([pattern]) => pattern.test(text))?.[1];
}

function bare(cell: string): string {
  return BRACKETED.exec(cell)?.[1]?.trim() ?? cell;
}

/** A unit above some column of numbers, and nothing that could be an id or a code. */
function holdsUnits(cells: readonly string[], isNumeric: readonly boolean[]): boolean {
  const isUnit = (cell: string, column: number): boolean =>
    Boolean(isNumeric[column]) && (BRACKETED.test(cell) || OTHER_UNIT.test(cell) || Boolean(timeUnit(cell)));
  const isFiller = (cell: string): boolean => cell === "" || DASHES.test(cell);
  return (
    cells.every(isFiller) ||
    (cells.some(isUnit) &&
      cells.every((cell, column) => isUnit(cell, column) || isFiller(cell) || KIND_OF_TEXT.test(bare(cell))))
  );
}

/** Longer names or questions: no number, nothing that comes again below, and signs of a header in two columns. */
function holdsLabels(
  cells: readonly string[],
  header: readonly string[],
  isNumeric: readonly boolean[],
  data: readonly string[][],
): boolean {
  const isDatum = (cell: string, column: number): boolean =>
    cell !== "" && (NUMERIC.test(cell) || data.some((later) => later[column] === cell));
  if (cells.some(isDatum)) return false;
  if (cells[0] === "" && cells.some((cell) => SURVEY_MONKEY_KIND.test(cell))) return true;
  const signs = header.map((name, column) => {
    const cell = cells[column] ?? "";
    const restates = (text = ""): boolean =>
      name !== "" &&
      (columnKey(text) === columnKey(name) || ` ${spaced(text)} `.includes(` ${spaced(name)} `));
    // Under "Student", "Student A" is data where "Student B" follows.
    const isName =
      restates(cell) && !/\d/.test(cell.replace(name, "")) && !data.some((later) => restates(later[column]));
    return isName || (Boolean(isNumeric[column]) && /\p{L}{2}\s.*\p{L}{2}/u.test(cell));
  });
  // The first column names a row of data, so it must be among them.
  return Boolean(signs[0]) && signs.filter(Boolean).length >= 2;
}

function spaced(text: string): string {
  return text
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

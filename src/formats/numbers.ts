import { isMissing } from "../study/missing";
import { isSpreadsheetError } from "./error-cells";

export { isMissing };

/** Null for a missing value. Throws, quoting the text, where it is no number or could be two. */
export type NumberReader = (text: string) => number | null;

const DIGITS = /^\d{1,20}$/;
/** One whose point cannot be a thousands mark. */
const PLAIN_DECIMAL = /^-?(\d{1,20}\.(\d\d?|\d{4,})|(0|\d{4,20})\.\d{3})$/;
const WITH_POINT = /^[-+]?(\d+|[1-9]\d{0,2}([,' ]\d{3})+)?(\.\d*)?(e[-+]?\d+)?$/i;
const WITH_COMMA = /^[-+]?(\d+|[1-9]\d{0,2}([.' ]\d{3})+)?(,\d*)?(e[-+]?\d+)?$/i;
const UNIT = /(?<=\d)\s?(ms|msec|s|secs?|seconds)$/i;
const TWELVE_HOUR = /^(0?\d|1[0-2])(:[0-5]\d)(:\d\d(?:[.,]\d+)?)? ?([ap])\.?m\.?$/i;
const CLOCK = /^(?:(\d{1,6}):)?(\d{1,6}):([0-5]?\d(?:[.,]\d+)?)$/;

/**
 * A reader for one column's numbers. The whole column decides whether its decimal mark is a point or a comma. Where it
 * cannot, as with "1,200", only the marks in `decimalMarks` are taken as decimal.
 */
export function numberReader(column: Iterable<string>, decimalMarks = "."): NumberReader {
  // Few columns have a number that could be two, so the column is gone through only once one is met.
  let marks: ReturnType<typeof decimalMarksIn> | undefined;
  return (text) => {
    if (DIGITS.test(text)) return Number(text);
    if (PLAIN_DECIMAL.test(text)) return Number(text);
    if (isMissing(text)) return null;
    const typed = plain(text);
    const asPoint = WITH_POINT.test(typed) ? Number(typed.replaceAll(/[,' ]/g, "")) : NaN;
    const asComma = WITH_COMMA.test(typed) ? Number(typed.replaceAll(/[.' ]/g, "").replace(",", ".")) : NaN;
    if (!Number.isFinite(asPoint) && !Number.isFinite(asComma)) throw new Error(`“${text}” is not a number.`);
    if (!Number.isFinite(asComma) || asPoint === asComma) return asPoint;
    if (!Number.isFinite(asPoint)) return asComma;
    const { usesComma, usesPoint } = (marks ??= decimalMarksIn(column));
    if (usesComma !== usesPoint) return usesComma ? asComma : asPoint;
    const mark = typed.includes(",") ? "," : ".";
    if (!usesComma && decimalMarks.includes(mark)) return mark === "," ? asComma : asPoint;
    throw new Error(
      `“${text}” could be ${asPoint} or ${asComma}. Write it with no thousands mark, and with more or fewer than three decimals.`,
    );
  };
}

/** A reader for each column of one table. Once any of them has decimal commas, "2.099" is no longer taken for a decimal. */
export function numberReaders(columns: readonly (readonly string[])[]): NumberReader[] {
  const marks = columns.some((column) => decimalMarksIn(column).usesComma) ? "" : ".";
  return columns.map((column) => numberReader(column, marks));
}

/** Whether most of a column's values look like numbers. A stray word or a broken formula among them is then an error, not a text column. */
export function holdsNumbers(column: readonly string[]): boolean {
  const filled = column.filter((cell) => !isMissing(cell));
  const isNumber = (cell: string): boolean => /^[-+(]?[\d.,' ]*\d[.,]?(e[-+]?\d+)?[-)%]?$/i.test(plain(cell));
  return filled.filter((cell) => isNumber(cell) || isSpreadsheetError(cell)).length * 2 > filled.length;
}

/** A reader for one column's times, in ms: `h:mm:ss.sss`, `m:ss.sss`, or a number in the given unit. */
export function timeReader(
  column: Iterable<string>,
  unit: "s" | "ms",
  decimalMarks = unit === "s" ? "." : "",
): NumberReader {
  const withoutUnits = {
    *[Symbol.iterator]() {
      for (const cell of column) yield cell.replace(UNIT, "");
    },
  };
  const readNumber = numberReader(withoutUnits, decimalMarks);
  return (text) => {
    if (DIGITS.test(text)) return unit === "s" ? secondsToMs(Number(text)) : Number(text);
    const clock = text.includes(":") ? clockMs(text) : null;
    if (clock !== null) return clock;
    const ownUnit = UNIT.exec(text)?.[1]?.[0]?.toLowerCase() ?? unit;
    const value = readNumber(text.replace(UNIT, ""));
    return value !== null && ownUnit === "s" ? secondsToMs(value) : value;
  };
}

/** The ms in `h:mm:ss.sss`, `m:ss.sss` or a time of day such as `2:05 PM`, or null where the text is none of them. */
export function clockMs(text: string): number | null {
  const [, hour, minute, second = ":00", half] = TWELVE_HOUR.exec(plain(text)) ?? [];
  if (half) return clockMs(`${(Number(hour) % 12) + (/p/i.test(half) ? 12 : 0)}${minute}${second}`);
  // Datavyu puts a colon before the milliseconds.
  const clock = CLOCK.exec(plain(text).replace(/^(\d+:\d+:\d+):(\d{3})$/, "$1.$2"));
  if (!clock) return null;
  const [, hours = "0", minutes = "", seconds = ""] = clock;
  return secondsToMs((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds.replace(",", ".")));
}

/** To the microsecond, which drops the binary noise of 1.001 * 1000. */
export function secondsToMs(seconds: number): number {
  return Math.round(seconds * 1e6) / 1e3 + 0;
}

/** Which marks the column has in numbers that can be read in only one way. */
function decimalMarksIn(column: Iterable<string>): { usesComma: boolean; usesPoint: boolean } {
  let [usesComma, usesPoint] = [false, false];
  for (const cell of column) {
    if (!/[.,]/.test(cell) || isMissing(cell)) continue;
    const typed = plain(cell);
    const [isComma, isPoint] = [WITH_COMMA.test(typed), WITH_POINT.test(typed)];
    usesComma ||= isComma && !isPoint;
    usesPoint ||= isPoint && !isComma;
  }
  return { usesComma, usesPoint };
}

function plain(text: string): string {
  return /[^ -~]/.test(text) ? text.normalize("NFKC").replace("−", "-").replaceAll("’", "'") : text;
}

/** Null for a missing value. Throws, quoting the text, where it is no number or could be two. */
export type NumberReader = (text: string) => number | null;

const WITH_POINT = /^[-+]?(\d+|[1-9]\d{0,2}([,' ]\d{3})+)?(\.\d*)?(e[-+]?\d+)?$/i;
const WITH_COMMA = /^[-+]?(\d+|[1-9]\d{0,2}([.' ]\d{3})+)?(,\d*)?(e[-+]?\d+)?$/i;
const CLOCK = /^(?:(\d+):)?(\d+):([0-5]?\d(?:[.,]\d+)?)$/;

/** Empty, or one of the ways in which people, R and spreadsheets write "no value". */
export function isMissing(text: string): boolean {
  return /^(|#?n\/?a|<na>|nan|null|\.)$/i.test(text);
}

/** A reader for one column's numbers. The whole column decides whether its decimal mark is a point or a comma. */
export function numberReader(column: readonly string[]): NumberReader {
  const uses = (mark: RegExp, other: RegExp): boolean =>
    column.some(
      (cell) => /[.,]/.test(cell) && !isMissing(cell) && mark.test(plain(cell)) && !other.test(plain(cell)),
    );
  const usesComma = uses(WITH_COMMA, WITH_POINT);
  const usesPoint = uses(WITH_POINT, WITH_COMMA);
  return (text) => {
    if (isMissing(text)) return null;
    const typed = plain(text);
    const asPoint = WITH_POINT.test(typed) ? Number(typed.replaceAll(/[,' ]/g, "")) : NaN;
    const asComma = WITH_COMMA.test(typed) ? Number(typed.replaceAll(/[.' ]/g, "").replace(",", ".")) : NaN;
    if (!Number.isFinite(asPoint) && !Number.isFinite(asComma)) throw new Error(`“${text}” is not a number.`);
    if (!Number.isFinite(asComma) || asPoint === asComma) return asPoint;
    if (!Number.isFinite(asPoint)) return asComma;
    if (usesComma !== usesPoint) return usesComma ? asComma : asPoint;
    if (!usesComma && !typed.includes(",")) return asPoint;
    throw new Error(
      `“${text}” could be ${asPoint} or ${asComma}. Write it with a decimal point and no thousands mark.`,
    );
  };
}

/** A reader for one column's times, in ms: `h:mm:ss.sss`, `m:ss.sss`, or a number in the given unit. */
export function timeReader(column: readonly string[], unit: "s" | "ms"): NumberReader {
  const readNumber = numberReader(column);
  return (text) => {
    // Datavyu puts a colon before the milliseconds.
    const clock = text.includes(":") && CLOCK.exec(plain(text).replace(/^(\d+:\d+:\d+):(\d{3})$/, "$1.$2"));
    if (clock) {
      const [, hours = "0", minutes = "", seconds = ""] = clock;
      return secondsToMs((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds.replace(",", ".")));
    }
    const value = readNumber(text);
    return value !== null && unit === "s" ? secondsToMs(value) : value;
  };
}

/** To the microsecond, which drops the binary noise of 1.001 * 1000. */
export function secondsToMs(seconds: number): number {
  return Math.round(seconds * 1e6) / 1e3 + 0;
}

function plain(text: string): string {
  return /[^ -~]/.test(text) ? text.normalize("NFKC").replace("−", "-").replaceAll("’", "'") : text;
}

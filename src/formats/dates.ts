import { clockMs } from "./numbers";

/** A day, or a moment in it. Without a zone of its own it is read in this device's. */
export interface DateTime {
  /** As 2024-03-14. */
  day: string;
  wallMs: number;
  utcOffsetMinutes: number;
}

type Day = [year: number, month: number, day: number];

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const TIME_AT_END = /[ T,]+(?:at )?(\d\d?:\d\d)(:\d\d(?:[.,]\d+)?)? ?([ap]m)? ?(Z|UTC|[-+]\d\d:?\d\d)?$/i;
const YEAR_FIRST = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$/;
const SPREADSHEET_DAY_ZERO = Date.UTC(1899, 11, 30);
const DAY_MS = 86_400_000;

export function looksLikeDate(text: string): boolean {
  return /^\d{1,4}([-/.])\d\d?\1\d{1,4}(?![\d.])|^[\d ,-]*[a-z]{3,9}[\d ,.-]+\d{4}/i.test(text);
}

/** A reader for one column's dates. The whole column decides whether the day or the month comes first. */
export function dateReader(column: Iterable<string>): (text: string) => DateTime {
  let [dayFirst, monthFirst] = [false, false];
  for (const cell of column) {
    const [, first, , second] = YEAR_LAST.exec(cell.replace(TIME_AT_END, "")) ?? [];
    dayFirst ||= Number(first) > 12;
    monthFirst ||= Number(second) > 12;
  }
  return (text) => {
    const [year, month, day] = readDay(
      text.replace(TIME_AT_END, ""),
      dayFirst === monthFirst ? null : dayFirst,
    );
    const midnight = new Date(Date.UTC(year, month - 1, day));
    const [, hoursAndMinutes = "0:00", seconds = ":00", half, zone] = TIME_AT_END.exec(text) ?? [];
    const clock = clockMs(hoursAndMinutes + seconds) ?? NaN;
    if (midnight.getUTCMonth() !== month - 1 || midnight.getUTCDate() !== day || !(clock <= DAY_MS)) {
      throw new Error(`“${text}” is not a date. Write it as 2024-03-14.`);
    }
    const timeMs = half ? (clock % (DAY_MS / 2)) + (/p/i.test(half) ? DAY_MS / 2 : 0) : clock;
    const utcOffsetMinutes = zone
      ? zoneMinutes(zone)
      : -new Date(year, month - 1, day, 0, 0, 0, timeMs).getTimezoneOffset() + 0;
    const wallMs = midnight.getTime() + timeMs - utcOffsetMinutes * 60_000;
    return { day: midnight.toISOString().slice(0, 10), wallMs, utcOffsetMinutes };
  };
}

function readDay(text: string, isDayFirst: boolean | null): Day {
  const yearFirst = YEAR_FIRST.exec(text);
  if (yearFirst) return yearFirst.slice(1).map(Number) as Day;
  if (/^\d{5}$/.test(text))
    return readDay(new Date(SPREADSHEET_DAY_ZERO + Number(text) * DAY_MS).toISOString().slice(0, 10), null);

  const yearLast = YEAR_LAST.exec(text);
  if (yearLast) {
    const [first, second, year] = [yearLast[1], yearLast[3], yearLast[4]].map(Number) as Day;
    // Nobody who writes dots puts the month first.
    const dayFirst = isDayFirst ?? (yearLast[2] === "." || first === second ? true : null);
    if (dayFirst === null)
      throw new Error(`In “${text}” either the day or the month could come first. Write it as 2024-03-14.`);
    return [year < 100 ? year + 2000 : year, dayFirst ? second : first, dayFirst ? first : second];
  }
  const month = MONTHS.findIndex((name) => text.toLowerCase().includes(name)) + 1;
  const [day = NaN, year = NaN] = text.match(/\d+/g)?.map(Number) ?? [];
  return [year < 100 ? year + 2000 : year, month, day];
}

function zoneMinutes(zone: string): number {
  const [, sign, hours = "0", minutes = "0"] = /([-+])(\d\d):?(\d\d)/.exec(zone) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) + 0;
}

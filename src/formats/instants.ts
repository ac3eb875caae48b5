import { dateReader } from "./dates";
import { numberReader } from "./numbers";

export type DateOrder = "auto" | "day" | "month";

/** Takes a cell, and the IANA zone in which to read it if it names none itself. Returns ms since the epoch. */
export type InstantReader = (text: string, zone: string) => number;

const QUARTER_HOUR_MS = 900_000;
const DAY_MS = 86_400_000;
const NUMBER = /^[\d.,' ]+(e\+?\d+)?$/i;
const HAS_ZONE = /:\d\d(?:[.,]\d+)? ?(?:[ap]m)? ?(?:Z|UTC|[-+]\d\d:?\d\d)$/i;
const ORDER_EXAMPLES = { auto: [], day: ["13/01/2000"], month: ["01/13/2000"] };
/** Epoch times from 1973 to 2286 tell their unit by their size. */
const EPOCH_UNITS = [1000, 1, 1e-3, 1e-6];
const SPREADSHEET_DAYS = { first: 25_569, last: 80_000 };

/** A reader for a column of moments: epoch seconds, ms, µs or ns, a spreadsheet's day number, or a date with a time. */
export function instantReader(column: readonly string[], order: DateOrder = "auto"): InstantReader {
  const readDate = dateReader(order === "auto" ? column : ORDER_EXAMPLES[order]);
  const readNumber = numberReader(column.filter((cell) => NUMBER.test(cell)));
  const inZone = zoneReader();
  return (text, zone) => {
    if (NUMBER.test(text)) {
      // A spreadsheet that shows 1.74108E+12 has thrown the rest of the digits away.
      if (/^\d[.,]\d{0,8}e/i.test(text))
        throw new Error(`“${text}” has lost digits. Save the times in full.`);
      const value = readNumber(text) ?? NaN;
      const unit = EPOCH_UNITS.find((each) => value * each >= 1e11 && value * each < 1e13);
      if (unit) return Math.round(value * unit);
      if (value > SPREADSHEET_DAYS.first && value < SPREADSHEET_DAYS.last && !Number.isInteger(value))
        return inZone(Math.round((value - SPREADSHEET_DAYS.first) * DAY_MS), zone);
    } else if (/\d[ T,].*\d:\d\d/i.test(text)) {
      const full = text.replace(/(:\d\d(?:\.\d+)?[-+]\d\d)$/, "$1:00");
      return Math.round(
        HAS_ZONE.test(full) ? readDate(full).wallMs : inZone(readDate(`${full}Z`).wallMs, zone),
      );
    }
    throw new Error(
      `“${text}” is not a moment. Give a date with a time, as 2024-03-14 09:05:01, or an epoch time.`,
    );
  };
}

/** Turns a clock's reading, given as if it were UTC, into the moment. An hour that comes twice is taken as its first. */
function zoneReader(): (localMs: number, zone: string) => number {
  const offsets = new Map<string, number>();
  return (localMs, zone) => {
    const key = `${zone}/${Math.floor(localMs / QUARTER_HOUR_MS)}`;
    let offset = offsets.get(key);
    if (offset === undefined) {
      const [before, after] = [zoneOffsetMs(localMs - DAY_MS, zone), zoneOffsetMs(localMs + DAY_MS, zone)];
      offset = zoneOffsetMs(localMs - before, zone) === before ? before : after;
      offsets.set(key, offset);
    }
    return localMs - offset;
  };
}

function zoneOffsetMs(atMs: number, timeZone: string): number {
  let written: string;
  try {
    written = new Date(atMs).toLocaleString("en", { timeZone, timeZoneName: "longOffset" });
  } catch (error) {
    throw new Error(`“${timeZone}” is not a time zone. Write it as America/New_York.`, { cause: error });
  }
  const [, sign, hours = "0", minutes = "0"] = /GMT([-+])(\d\d):(\d\d)/.exec(written) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
}

import { type ClockCheck, type Lesson, lessonDate, type Moment } from "../records/lesson";

type Clock = "wallMs" | "monotonicMs";

type FinishedCheck = ClockCheck & { referenceMs: number };

const DAY_MS = 86_400_000;
const CLOCK_TIME = new RegExp(
  String.raw`^(?:(?<date>\d{4}-\d\d-\d\d)[ t])?` +
    String.raw`(?<hours>\d\d?)(?<mark>[:. ]?)(?<minutes>\d\d)\k<mark>(?<seconds>\d\d)(?:[.,](?<fraction>\d{1,3})\d*)?` +
    String.raw`\s*(?:(?<half>[ap])\.?m\.?)?$`,
);

/**
 * A moment of the lesson on the logging computer's clock. Between two checks the offset changes linearly, and
 * outside them the nearest holds. With no check it is the device's own time.
 */
export function correctedMs(lesson: Pick<Lesson, "clockChecks">, moment: Moment): number {
  const checks = lesson.clockChecks.filter((check): check is FinishedCheck => check.referenceMs !== null);
  const clock = steadierClock(checks);
  checks.sort((a, b) => a.device[clock] - b.device[clock]);
  const before = checks.findLast((check) => check.device[clock] <= moment[clock]) ?? checks[0];
  if (!before) return moment.wallMs;
  const after = checks.find((check) => check.device[clock] > moment[clock]) ?? before;
  const spanMs = after.device[clock] - before.device[clock];
  const share = spanMs === 0 ? 0 : (moment[clock] - before.device[clock]) / spanMs;
  const driftMs = offsetMs(after, clock) - offsetMs(before, clock);
  return Math.round(moment[clock] + offsetMs(before, clock) + share * driftMs);
}

/** How far the device's clock was set forward between two moments. */
export function jumpMs(from: Moment, to: Moment): number {
  return to.wallMs - to.monotonicMs - (from.wallMs - from.monotonicMs);
}

/**
 * Reads a time of day, such as "14:05:30" or "2.05.30 pm", as the instant nearest to `near` that has it. A date in
 * front, as in "2027-03-01 14:05:30", is for a device that is on the wrong day.
 */
export function readClockTime(text: string, near: Moment): number {
  const { date, fraction = "0", half, ...parts } = CLOCK_TIME.exec(text.trim().toLowerCase())?.groups ?? {};
  const [hours, minutes, seconds] = [Number(parts.hours), Number(parts.minutes), Number(parts.seconds)];
  const dayMs = date ? Date.parse(date) : 0;
  if (!(hours <= (half ? 12 : 23) && minutes < 60 && seconds < 60) || Number.isNaN(dayMs)) {
    throw new Error(`“${text.trim()}” is not a time with seconds. Type it like 14:05:30.`);
  }
  const hourOfDay = half ? (hours % 12) + (half === "p" ? 12 : 0) : hours;
  const timeMs = ((hourOfDay * 60 + minutes) * 60 + seconds) * 1000 + Number(fraction.padEnd(3, "0"));
  const typedMs = dayMs + timeMs - near.utcOffsetMinutes * 60_000;
  if (date) return typedMs;
  // "2:05:30" read off a twelve-hour clock in the afternoon is not twelve hours behind.
  const periodMs = !half && hours >= 1 && hours <= 12 ? DAY_MS / 2 : DAY_MS;
  return typedMs + Math.round((near.wallMs - typedMs) / periodMs) * periodMs;
}

/** The shortest text that `readClockTime` reads back as this instant. */
export function writeClockTime(wallMs: number, near: Moment): string {
  const moment = { ...near, wallMs };
  const time = clockTime(moment, "exact");
  return readClockTime(time, near) === wallMs ? time : `${lessonDate({ started: moment })} ${time}`;
}

/** The time of day where the lesson took place, as "14:05:30" or, with a fraction, "14:05:30.250". */
export function clockTime(
  { wallMs, utcOffsetMinutes }: Omit<Moment, "monotonicMs">,
  precision: "seconds" | "exact" = "seconds",
): string {
  const time = new Date(wallMs + utcOffsetMinutes * 60_000).toISOString().slice(11, 23);
  return precision === "exact" ? time.replace(".000", "") : time.slice(0, 8);
}

/** The monotonic clock, unless the checks show that it lost time, as it can in a laptop that slept unannounced. */
function steadierClock(checks: readonly FinishedCheck[]): Clock {
  const spread = (clock: Clock): number => {
    const offsets = checks.map((check) => offsetMs(check, clock));
    return Math.max(...offsets) - Math.min(...offsets);
  };
  return spread("wallMs") < spread("monotonicMs") ? "wallMs" : "monotonicMs";
}

/** How far the logging computer was ahead of this device. */
function offsetMs(check: FinishedCheck, clock: Clock): number {
  return check.referenceMs - check.device[clock];
}

import type { ClockCheck, Lesson, Moment } from "./records/lesson";

type Clock = "wallMs" | "monotonicMs";

const DAY_MS = 86_400_000;

/**
 * A moment of the lesson on the logging computer's clock. Between two checks the offset changes linearly, and
 * outside them the nearest holds. With no check it is the device's own time.
 */
export function correctedMs(lesson: Pick<Lesson, "clockChecks">, moment: Moment): number {
  const clock = steadierClock(lesson.clockChecks);
  const checks = lesson.clockChecks.toSorted((a, b) => a.device[clock] - b.device[clock]);
  const before = checks.findLast((check) => check.device[clock] <= moment[clock]) ?? checks[0];
  if (!before) return moment.wallMs;
  const after = checks.find((check) => check.device[clock] > moment[clock]) ?? before;
  const spanMs = after.device[clock] - before.device[clock];
  const share = spanMs === 0 ? 0 : (moment[clock] - before.device[clock]) / spanMs;
  const driftMs = offsetMs(after, clock) - offsetMs(before, clock);
  return Math.round(moment[clock] + offsetMs(before, clock) + share * driftMs);
}

/** How far the logging computer was ahead of this device. */
export function offsetMs(check: ClockCheck, clock: Clock = "wallMs"): number {
  return check.referenceMs - check.device[clock];
}

/** Reads a time of day, such as "14:05:30" or "2.05.30 pm", as the instant nearest to `near` that has it. */
export function readClockTime(text: string, near: Moment): number {
  const match = /^(\d{1,2})[:. ]?(\d\d)[:. ]?(\d\d)(?:[.,](\d{1,3}))?\s*(?:([ap])\.?m\.?)?$/i.exec(
    text.trim(),
  );
  const [hours = NaN, minutes = NaN, seconds = NaN] = match?.slice(1, 4).map(Number) ?? [];
  const half = match?.[5]?.toLowerCase();
  if (!(hours <= (half ? 12 : 23) && minutes < 60 && seconds < 60)) {
    throw new Error(`“${text.trim()}” is not a time with seconds. Type it like 14:05:30.`);
  }
  const hourOfDay = half ? (hours % 12) + (half === "p" ? 12 : 0) : hours;
  const typedMs =
    ((hourOfDay * 60 + minutes) * 60 + seconds) * 1000 + Number(match?.[4]?.padEnd(3, "0") ?? 0);
  const firstMs = typedMs - near.utcOffsetMinutes * 60_000;
  // "2:05:30" read off a twelve-hour clock in the afternoon is not twelve hours behind.
  const periodMs = !half && hours >= 1 && hours <= 12 ? DAY_MS / 2 : DAY_MS;
  return firstMs + Math.round((near.wallMs - firstMs) / periodMs) * periodMs;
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
function steadierClock(checks: readonly ClockCheck[]): Clock {
  const spread = (clock: Clock): number => {
    const offsets = checks.map((check) => offsetMs(check, clock));
    return Math.max(...offsets) - Math.min(...offsets);
  };
  return spread("wallMs") < spread("monotonicMs") ? "wallMs" : "monotonicMs";
}

import type { Current } from "../src/study/record-kind";
import { blankLabel, type Label } from "../src/study/records/label";
import type { Lesson, Moment } from "../src/study/records/lesson";
import type { Observation } from "../src/study/records/observation";

// Coders' records for tests and benchmarks of pairing, adjudication and final labels.

export const NINE_O_CLOCK = Date.UTC(2026, 0, 12, 9);

export function momentAt(sinceNineMs: number): Moment {
  return { wallMs: NINE_O_CLOCK + sinceNineMs, monotonicMs: NINE_O_CLOCK + sinceNineMs, utcOffsetMinutes: 0 };
}

/** An ended hour of round 1, unless `changes` say otherwise. */
export function lessonBy(coder: string, changes: Partial<Lesson> = {}): Lesson {
  const started = changes.started ?? momentAt(0);
  return {
    id: `lesson-${coder}`,
    classId: "class",
    coder,
    schemeVersion: 1,
    purpose: "data",
    round: 1,
    pacing: "fixed",
    intervalMs: 20_000,
    timeZone: "Europe/London",
    started,
    ended: momentAt(started.wallMs - NINE_O_CLOCK + 3_600_000),
    clockChecks: [],
    ...changes,
  };
}

/** A row every 20 s, going round the students s1, s2 and so on. A row without codes is a skip. */
export function rowsOf(lesson: Lesson, codes: readonly Observation["codes"][], students = 6): Observation[] {
  return codes.map((given, index) => ({
    lesson: lesson.id,
    number: index + 1,
    participant: `s${(index % students) + 1}`,
    outcome: Object.keys(given).length > 0 ? "coded" : "skipped",
    codes: given,
    shown: momentAt(lesson.started.wallMs - NINE_O_CLOCK + index * 20_000),
    tapped: {},
    note: "",
    original: null,
  }));
}

/** A finished muted pass, unless `changes` say otherwise. */
export function labelBy(
  coder: string,
  trial: { id: string; participant: string },
  changes: Partial<Label> = {},
): Label {
  return { ...blankLabel(coder, trial, "muted", 1), level: "not-uncertain", ...changes };
}

export function stored<Body>(records: readonly Body[], inConflict: readonly unknown[] = []): Current<Body>[] {
  return records.map((body) => ({ body, author: null, at: 0, conflict: inConflict.includes(body) }));
}

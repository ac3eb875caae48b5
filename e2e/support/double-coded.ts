import { lessonBy, rowsOf } from "../../scripts/simulated-coding";
import type { Change } from "../../src/study/record-kind";
import type { Coder } from "../../src/study/records/coder";
import { blankLabel, type Label, labelKind } from "../../src/study/records/label";
import { type Lesson, lessonKind } from "../../src/study/records/lesson";
import { observationKind } from "../../src/study/records/observation";
import type { Trial } from "../../src/study/records/trial";
import { CLASS } from "./classroom";

const FIRST_DAY_MS = Date.UTC(2026, 2, 2, 9);
const DAY_MS = 86_400_000;

/** An observer's ended lesson with `classOf(students)`: an observation every 20 s for each entry of `codes`. */
export function codedLesson(
  coder: Coder,
  codes: readonly Record<string, string>[],
  { day = 0, students = 10, ...fields }: { day?: number; students?: number } & Partial<Lesson> = {},
): Change[] {
  const at = (index: number) => {
    const wallMs = FIRST_DAY_MS + day * DAY_MS + index * 20_000;
    return { wallMs, monotonicMs: wallMs, utcOffsetMinutes: 0 };
  };
  const lesson = lessonBy(coder.id, {
    id: `${coder.name}-${day}`,
    classId: CLASS.id,
    round: null,
    timeZone: "UTC",
    started: at(0),
    ended: at(codes.length),
  });
  const rows = rowsOf(lesson, codes, students).map((row) =>
    observationKind.put({ ...row, outcome: "coded" }),
  );
  return [lessonKind.put({ ...lesson, ...fields }), ...rows];
}

/** A finished pass, the muted one unless `fields` says otherwise. */
export function finishedLabel(coder: Coder, trial: Trial, fields: Partial<Label>, kind = labelKind): Change {
  return kind.put({ ...blankLabel(coder.id, trial, "muted", 1), ...fields });
}

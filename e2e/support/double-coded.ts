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
  const id = `${coder.name}-${day}`;
  return [
    lessonKind.put({
      id,
      classId: CLASS.id,
      coder: coder.id,
      schemeVersion: 1,
      purpose: "data",
      round: null,
      pacing: "fixed",
      intervalMs: 20_000,
      timeZone: "UTC",
      started: at(0),
      ended: at(codes.length),
      clockChecks: [],
      ...fields,
    }),
    ...codes.map((given, index) =>
      observationKind.put({
        lesson: id,
        number: index + 1,
        participant: `s${(index % students) + 1}`,
        outcome: "coded",
        codes: given,
        shown: at(index),
        tapped: {},
        note: "",
        original: null,
      }),
    ),
  ];
}

/** A finished pass, the muted one unless `fields` says otherwise. */
export function finishedLabel(coder: Coder, trial: Trial, fields: Partial<Label>, kind = labelKind): Change {
  return kind.put({ ...blankLabel(coder.id, trial, "muted", 1), ...fields });
}

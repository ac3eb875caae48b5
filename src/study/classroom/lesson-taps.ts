import type { UndoStep } from "../records/lesson-place";
import type { Observation } from "../records/observation";
import {
  type Classroom,
  isFinal,
  type LessonRun,
  rowOnButtons,
  withEvent,
  withoutRows,
  withPlace,
  withRow,
} from "./lesson-run";
import { codeIn, isComplete } from "./observation-edit";
import { endCorrection, isUntouched, keepsBeat, moveOn, show } from "./pacing";
import { absentStudents } from "./rotation";

/** A tap that says something about the student on the buttons. */
export type Tap = { type: "code"; dimension: string; code: string } | { type: "skip" } | { type: "absent" };

export function takesTaps({ place }: LessonRun, nowMs: number): boolean {
  return place.shown !== null && nowMs >= place.readyMs;
}

export function tap(before: LessonRun, action: Tap, room: Classroom): LessonRun {
  const row = rowOnButtons(before);
  if (!row || !takesTaps(before, room.now.monotonicMs)) return before;
  const isCorrection = before.place.correcting !== null;
  const tapped =
    action.type === "code" ? withCode(row, action, room, isCorrection) : passedOver(row, action.type);
  const isRepeat =
    action.type === "code"
      ? codeIn(row.codes, { id: action.dimension }) === action.code
      : row.outcome === tapped.outcome;

  let run = before;
  if (!isRepeat) {
    // To code a student who was marked absent is to say that they have arrived.
    const marked =
      action.type === "skip" ? run : markAttendance(run, row.participant, action.type === "absent", room);
    const event = marked === run ? null : (marked.events.at(-1)?.sequence ?? null);
    const step = { number: row.number, outcome: row.outcome, codes: row.codes, tapped: row.tapped, event };
    run = withPlace(withRow(marked, tapped), { undoSteps: [...run.place.undoSteps, step] });
  }
  if (action.type === "code" && tapped.outcome !== "coded") return run;
  if (isCorrection) return endCorrection(run, room);
  const waits = action.type === "code" ? room.lesson.pacing === "fixed" : keepsBeat(room.lesson);
  return waits ? run : show(moveOn(run, room, "timed-out"), room);
}

export function markAttendance(
  run: LessonRun,
  participant: string,
  isAbsent: boolean,
  room: Classroom,
): LessonRun {
  if (absentStudents(run.events).has(participant) === isAbsent) return run;
  return withEvent(run, { type: isAbsent ? "absent" : "arrived", at: room.now, participant });
}

/** The row that Undo would reach: the one on the buttons if it has a tap to take back, else the one before. */
export function undoTarget(run: LessonRun): Observation | null {
  const { number, shown, correcting, undoSteps } = run.place;
  if (!shown) return null;
  const onButtons = correcting?.number ?? number;
  if (undoSteps.some((step) => step.number === onButtons)) return rowOnButtons(run);
  if (correcting || isFinal(run, number - 1)) return null;
  return run.rows.get(number - 1) ?? null;
}

/**
 * Takes back the last tap. Where the screen has moved on, the earlier row returns to the buttons, also if it timed
 * out with no tap to take back. It keeps its first-tap times, because that is when the student was seen.
 */
export function undo(before: LessonRun, room: Classroom): LessonRun {
  const row = undoTarget(before);
  if (!row) return before;
  const step = before.place.undoSteps.findLast(({ number }) => number === row.number);
  const isPast = row.number !== before.place.number;
  const run = step ? takeBack(before, row, step, isPast) : before;
  if (!isPast) return run;
  const nowMs = room.now.monotonicMs;
  return withPlace(run, {
    correcting: { number: row.number, dueMs: nowMs + room.lesson.intervalMs },
    readyMs: nowMs,
  });
}

function takeBack(before: LessonRun, row: Observation, step: UndoStep, isPast: boolean): LessonRun {
  const events = before.events.filter((event) => event.sequence !== step.event);
  const run = withPlace(
    { ...before, events },
    { undoSteps: before.place.undoSteps.filter((each) => each !== step) },
  );
  if (!isPast && isUntouched(step) && !row.note)
    return withoutRows(run, ({ number }) => number === row.number);
  const outcome = isPast && step.outcome === "screen-off" ? "timed-out" : step.outcome;
  const tapped = isPast ? { ...row.tapped, ...step.tapped } : step.tapped;
  return withRow(run, { ...row, outcome, codes: step.codes, tapped });
}

function withCode(
  row: Observation,
  { dimension, code }: { dimension: string; code: string },
  { scheme, now }: Classroom,
  isPast: boolean,
): Observation {
  const codes = { ...row.codes, [dimension]: code };
  const unfinished = isPast ? "timed-out" : "screen-off";
  const outcome = isComplete(codes, scheme) ? "coded" : unfinished;
  return { ...row, codes, tapped: { [dimension]: now, ...row.tapped }, outcome };
}

function passedOver(row: Observation, type: "skip" | "absent"): Observation {
  return { ...row, outcome: type === "skip" ? "skipped" : "absent", codes: {}, tapped: {} };
}

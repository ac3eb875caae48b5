import {
  type Classroom,
  currentRow,
  isFinal,
  type LessonRun,
  withEvent,
  withoutRows,
  withPlace,
  withRow,
} from "./lesson-run";
import { markAttendance, tap, type Tap, undo } from "./lesson-taps";
import { editObservation, hasCodes, type ObservationEdit } from "./observation-edit";
import {
  endCorrection,
  followRoster,
  isUntouched,
  moveOn,
  passTime,
  passTimeAway,
  release,
  show,
} from "./pacing";
import type { Stop } from "./rotation";

export type LessonAction =
  | Tap
  | { type: "tick" | "undo" | "keep" | "pause" | "resume" | "uncover" | "screen-off" | "screen-on" | "end" }
  | { type: "go-to"; number: number; stop: Stop }
  | { type: "attendance"; participant: string; isAbsent: boolean }
  | { type: "activity" | "note"; text: string }
  | { type: "row-note"; number: number; text: string }
  | { type: "edit"; number: number; edit: ObservationEdit };

/** The run after something happens. It is the same object if nothing changed. */
export function act(before: LessonRun, action: LessonAction, room: Classroom): LessonRun {
  const present = action.type === "screen-on" ? passTimeAway(before, room) : passTime(before, room);
  const after = followRoster(apply(followRoster(present, room), action, room), room);
  return after === before ? before : withPlace(after, { serial: before.place.serial + 1 });
}

/** The lowest number that Go to can reach without replacing a code, a note or a row of an ended lesson. */
export function lowestGoTo(run: LessonRun): number {
  const kept = [...run.rows.values()].filter((row) => hasCodes(row) || row.note || isFinal(run, row.number));
  return Math.max(0, ...kept.map((row) => row.number)) + 1;
}

function apply(run: LessonRun, action: LessonAction, room: Classroom): LessonRun {
  const isRunning = run.place.shown !== null;
  const at = room.now;
  switch (action.type) {
    case "tick":
      return run;
    case "code":
    case "skip":
    case "absent":
      return tap(run, action, room);
    case "undo":
      return undo(run, room);
    case "keep":
      return endCorrection(run, room);
    case "uncover":
      return release(run, room);
    case "pause":
      return isRunning ? withEvent(stop(run, room, room.lesson.round !== null), { type: "pause", at }) : run;
    case "end":
      return withEvent(withPlace(stop(run, room, false), { undoSteps: [] }), { type: "end", at });
    case "resume":
      return isRunning ? run : resume(run, room);
    case "go-to":
      return goTo(run, action.number, action.stop, room);
    case "screen-off":
    case "screen-on":
      return isRunning ? withEvent(run, { type: action.type, at }) : run;
    case "attendance":
      return markAttendance(run, action.participant, action.isAbsent, room);
    case "activity":
    case "note":
      return withEvent(run, { type: action.type, at, text: action.text });
    case "row-note": {
      const row = action.number === run.place.number ? currentRow(run) : run.rows.get(action.number);
      if (!row) return withEvent(run, { type: "note", at, text: action.text });
      return withRow(run, { ...row, note: [row.note, action.text].filter(Boolean).join("\n") });
    }
    case "edit":
      return edit(run, action.number, action.edit, room);
  }
}

/**
 * Stops the clock. A student with no tap yet keeps their turn, unless `alwaysMovesOn`: paired tablets that pause
 * together must resume together, whichever of them had coded.
 */
function stop(before: LessonRun, room: Classroom, alwaysMovesOn: boolean): LessonRun {
  const run = endCorrection(before, room);
  const row = currentRow(run);
  if (row && isUntouched(row) && !row.note && !alwaysMovesOn) return withPlace(run, { shown: null });
  return moveOn(run, room, hasCodes(row ?? undefined) ? "timed-out" : "skipped");
}

function resume(run: LessonRun, room: Classroom): LessonRun {
  return show(withEvent(run, { type: "resume", at: room.now }), room);
}

function goTo(
  before: LessonRun,
  number: number,
  { participant, position }: Stop,
  room: Classroom,
): LessonRun {
  if (number < lowestGoTo(before)) return before;
  const cleared = withoutRows(stop(before, room, false), (row) => row.number >= number);
  const run = withPlace(cleared, { number, participant, position, undoSteps: [] });
  return before.place.shown ? show(run, room) : resume(run, room);
}

function edit(run: LessonRun, number: number, change: ObservationEdit, { scheme }: Classroom): LessonRun {
  const row = run.rows.get(number);
  if (!row || number === run.place.number) return run;
  const edited = editObservation(row, change, { scheme, isFinal: isFinal(run, number) });
  // Undo would otherwise put back what the row held before the edit.
  const undoSteps = run.place.undoSteps.filter((step) => step.number !== number);
  return withPlace(withRow(run, edited), { undoSteps });
}

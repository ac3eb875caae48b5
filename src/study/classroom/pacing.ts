import type { Lesson, Moment } from "../records/lesson";
import type { Observation } from "../records/observation";
import { type Classroom, currentRow, type LessonRun, withEvent, withPlace, withRow } from "./lesson-run";
import { codeIn, hasCodes } from "./observation-edit";
import { absentStudents, nextPresent, seatAfter, type Stop } from "./rotation";

/** After the student changes, the buttons ignore taps for this long: those were meant for the student before. */
export const TAP_GUARD_MS = 600;
/** A timer that fires no later than this does not shift the intervals that follow. */
const LATE_TIMER_MS = 2000;
/** Away for longer than this, a paired tablet has left the round, and stops counting. */
export const LONGEST_CATCH_UP_MS = 30 * 60_000;

/** Paired tablets on fixed intervals stay in step because nothing but Pause and Go to moves their clocks. */
export function keepsBeat(lesson: Pick<Lesson, "round" | "pacing">): boolean {
  return lesson.round !== null && lesson.pacing === "fixed";
}

/** The clock of an observer who need not keep the beat waits while they correct a row or cover the buttons. */
export function isHeld(run: LessonRun, room: Pick<Classroom, "lesson" | "isCovered">): boolean {
  return !keepsBeat(room.lesson) && (room.isCovered || run.place.correcting !== null);
}

/** Brings a run up to the present, given that the screen was on. It works from timestamps, never by counting ticks. */
export function passTime(run: LessonRun, room: Classroom): LessonRun {
  const { shown, dueMs, correcting } = run.place;
  const nowMs = room.now.monotonicMs;
  if (correcting && nowMs >= correcting.dueMs) return passTime(endCorrection(run, room), room);
  if (!shown || nowMs < dueMs || isHeld(run, room)) return run;
  // A page that missed a whole interval was frozen, whatever the browser said.
  if (nowMs - dueMs >= room.lesson.intervalMs) return passTimeAway(run, room);
  const isOnGrid =
    keepsBeat(room.lesson) || (room.lesson.pacing === "fixed" && nowMs - dueMs < LATE_TIMER_MS);
  return show(moveOn(run, room, "timed-out"), room, isOnGrid ? dueMs : nowMs);
}

/** Brings a run up to the present, given that the screen was off, hidden or closed. */
export function passTimeAway(before: LessonRun, room: Classroom): LessonRun {
  const nowMs = room.now.monotonicMs;
  const row = currentRow(before);
  if (!row || nowMs < before.place.dueMs) return before;
  let run = withoutCorrection(before, room);

  if (keepsBeat(room.lesson) && nowMs - run.place.dueMs <= LONGEST_CATCH_UP_MS) {
    while (run.place.dueMs <= nowMs) {
      const startMs = run.place.dueMs;
      const isMissed = startMs + room.lesson.intervalMs <= nowMs;
      const now = isMissed ? earlier(room.now, nowMs - startMs) : room.now;
      run = show(moveOn(run, room, "screen-off"), { ...room, now }, startMs);
    }
    return run;
  }
  const { participant, position } = run.place;
  run = moveOn(run, room, "screen-off");
  // The student did not have their turn, so they get it. Paired, a number must keep to its seat.
  if (room.lesson.round === null && isUntouched(row)) run = withPlace(run, { participant, position });
  return withEvent(run, { type: "pause", at: room.now });
}

/** Closes the row on screen, with `outcome` if it is unfinished, and waits at the next student. */
export function moveOn(run: LessonRun, room: Classroom, outcome: Observation["outcome"]): LessonRun {
  const row = currentRow(run);
  if (!row) return run;
  const absent = absentStudents(run.events);
  const unfinished = absent.has(row.participant) && !hasCodes(row) ? "absent" : outcome;
  // A student who has left the roster, perhaps for want of consent, gets no new row.
  const isRecorded = run.rows.has(row.number) || isListed(row, room);
  const closed =
    isRecorded && row.outcome === "screen-off" ? withRow(run, { ...row, outcome: unfinished }) : run;
  const { participant, position } = nextStop(run, room);
  const reachable = [row.number, run.place.correcting?.number];
  const undoSteps = run.place.undoSteps.filter((step) => reachable.includes(step.number));
  return withPlace(closed, { number: row.number + 1, participant, position, shown: null, undoSteps });
}

/** Shows the student who is next, for an interval that counts from `startMs`. */
export function show(run: LessonRun, { lesson, now }: Classroom, startMs = now.monotonicMs): LessonRun {
  const readyMs = run.place.correcting ? run.place.readyMs : now.monotonicMs + TAP_GUARD_MS;
  return withPlace(run, { shown: now, dueMs: startMs + lesson.intervalMs, readyMs });
}

/** Follows a change of roster or attendance that concerns the student on screen. */
export function followRoster(run: LessonRun, room: Classroom): LessonRun {
  const { place, rows } = run;
  const absent = absentStudents(run.events);
  const isPaired = room.lesson.round !== null;
  const { participant, position } = nextStop(run, room);
  const isPassedOver =
    !isPaired && absent.has(place.participant) && !absent.has(participant) && !rows.has(place.number);
  if (isListed(place, room) && !isPassedOver) return run;

  const replaced = withPlace(run, { participant, position });
  if (!place.shown) return replaced;
  if (!isPaired && !rows.has(place.number)) return show(replaced, room);
  return show(moveOn(run, room, "timed-out"), room, keepsBeat(room.lesson) ? place.dueMs : undefined);
}

/** Returns the buttons to the student on screen. */
export function endCorrection(run: LessonRun, room: Classroom): LessonRun {
  return run.place.correcting ? release(withoutCorrection(run, room), room) : run;
}

/** The buttons are back. If the clock was waiting, a student with no tap yet gets a whole interval. */
export function release(before: LessonRun, room: Classroom): LessonRun {
  const run = withPlace(before, { readyMs: room.now.monotonicMs + TAP_GUARD_MS });
  const row = currentRow(run);
  if (!row || keepsBeat(room.lesson)) return run;
  if (isUntouched(row)) return show(run, room);
  return room.now.monotonicMs < run.place.dueMs ? run : show(moveOn(run, room, "timed-out"), room);
}

export function isUntouched(row: Pick<Observation, "outcome" | "codes">): boolean {
  return row.outcome === "screen-off" && !hasCodes(row);
}

function isListed({ participant }: Pick<Stop, "participant">, { rotation }: Classroom): boolean {
  return rotation.some((seat) => seat.participant === participant);
}

/** Paired, an absent student keeps their turn, so that tablets which disagree on who is here stay in step. */
function nextStop({ place, events }: LessonRun, { lesson, rotation }: Classroom): Stop {
  return lesson.round === null
    ? nextPresent(rotation, place, absentStudents(events))
    : seatAfter(rotation, place, 1);
}

/** A tap that was undone and never made again takes its time with it. */
function withoutCorrection(run: LessonRun, { scheme }: Classroom): LessonRun {
  const row = run.place.correcting && run.rows.get(run.place.correcting.number);
  if (!row) return run;
  const coded = new Set(scheme.dimensions.filter((each) => codeIn(row.codes, each)).map(({ id }) => id));
  const tapped = Object.fromEntries(Object.entries(row.tapped).filter(([id]) => coded.has(id)));
  return withPlace(withRow(run, { ...row, tapped }), { correcting: null });
}

function earlier(moment: Moment, byMs: number): Moment {
  return { ...moment, wallMs: moment.wallMs - byMs, monotonicMs: moment.monotonicMs - byMs };
}

import type { Change } from "../record-kind";
import type { Lesson, Moment } from "../records/lesson";
import { type LessonEvent, lessonEventKind } from "../records/lesson-event";
import { type LessonPlace, lessonPlaceKind } from "../records/lesson-place";
import { type Observation, observationKind } from "../records/observation";
import type { Scheme } from "../records/scheme";
import type { Seat } from "../records/seat";
import { seatAfter } from "./rotation";

/** A lesson under way. Every change makes a new one, which shares whatever did not change. */
export interface LessonRun {
  place: LessonPlace;
  rows: ReadonlyMap<number, Observation>;
  events: readonly LessonEvent[];
}

/** What the rules depend on but do not change. */
export interface Classroom {
  lesson: Lesson;
  scheme: Scheme;
  rotation: readonly Seat[];
  now: Moment;
  /** A dialog or the blank screen is over the buttons. */
  isCovered: boolean;
}

export interface StoredRun {
  place: LessonPlace | null;
  rows: readonly Observation[];
  events: readonly LessonEvent[];
}

/** Where this device left off. In a lesson that is new to it, or went on elsewhere, it waits after the last row. */
export function openRun(stored: StoredRun, lesson: string, rotation: readonly Seat[]): LessonRun {
  const rows = new Map(stored.rows.map((row) => [row.number, row]));
  const events = stored.events.toSorted((a, b) => a.sequence - b.sequence);
  const last = rows.get(Math.max(...rows.keys()));
  const lastNumber = last?.number ?? 0;
  if (stored.place && stored.place.number >= lastNumber) return { place: stored.place, rows, events };

  const from = { participant: last?.participant ?? "", position: -Infinity };
  const { participant, position } = seatAfter(rotation, from, 1);
  const serial = stored.place?.serial ?? 0;
  const waiting = { shown: null, dueMs: 0, readyMs: 0, correcting: null, undoSteps: [] };
  return {
    place: { lesson, serial, number: lastNumber + 1, participant, position, ...waiting },
    rows,
    events,
  };
}

/** What to store so that one state becomes the other. */
export function changesBetween(before: LessonRun, after: LessonRun): Change[] {
  const [eventsBefore, eventsAfter] = [new Set(before.events), new Set(after.events)];
  const rowsGone = [...before.rows.values()].filter((row) => !after.rows.has(row.number));
  const rowsNew = [...after.rows.values()].filter((row) => before.rows.get(row.number) !== row);
  return [
    ...rowsGone.map((row) => observationKind.remove(row)),
    ...rowsNew.map((row) => observationKind.put(row)),
    ...before.events.filter((event) => !eventsAfter.has(event)).map((event) => lessonEventKind.remove(event)),
    ...after.events.filter((event) => !eventsBefore.has(event)).map((event) => lessonEventKind.put(event)),
    lessonPlaceKind.put(after.place),
  ];
}

/**
 * The row on screen, stored or not. Until it is complete its outcome is `screen-off`, which is the truth if the
 * browser dies and nothing more is ever written.
 */
export function currentRow({ place, rows }: LessonRun): Observation | null {
  const { lesson, number, participant, shown } = place;
  if (!shown) return null;
  const blank = { lesson, number, participant, codes: {}, tapped: {}, note: "", original: null };
  return { ...blank, outcome: "screen-off", ...rows.get(number), shown };
}

/** The row that the buttons act on. */
export function rowOnButtons(run: LessonRun): Observation | null {
  const { correcting } = run.place;
  return correcting ? (run.rows.get(correcting.number) ?? null) : currentRow(run);
}

/** Whether a row stood when the lesson was ended, before it was reopened. */
export function isFinal({ events }: LessonRun, number: number): boolean {
  return events.some((event) => event.type === "end" && number < event.number);
}

export function withPlace(run: LessonRun, place: Partial<LessonPlace>): LessonRun {
  return { ...run, place: { ...run.place, ...place } };
}

export function withRow(run: LessonRun, row: Observation): LessonRun {
  return { ...run, rows: new Map(run.rows).set(row.number, row) };
}

export function withoutRows(run: LessonRun, isGone: (row: Observation) => boolean): LessonRun {
  return { ...run, rows: new Map([...run.rows].filter(([, row]) => !isGone(row))) };
}

export function withEvent(
  run: LessonRun,
  event: Pick<LessonEvent, "type" | "at"> & Partial<Pick<LessonEvent, "participant" | "text">>,
): LessonRun {
  const { lesson, number } = run.place;
  const sequence = (run.events.at(-1)?.sequence ?? 0) + 1;
  const added = { lesson, sequence, number, participant: null, text: "", ...event };
  return { ...run, events: [...run.events, added] };
}

/** Whether a student has been shown yet. */
export function hasBegun({ events, rows }: LessonRun): boolean {
  return rows.size > 0 || events.some((event) => event.type === "resume");
}

/** What new events do to their lesson. It may be made ready long before, so it starts with its first student. */
export function lessonTimes(events: readonly LessonEvent[]): Partial<Pick<Lesson, "started" | "ended">> {
  const started = events.findLast(({ type, number }) => type === "resume" && number === 1)?.at;
  // An end that could not be stored at once may since have been taken back.
  const last = events.findLast(({ type }) => type === "end" || type === "resume");
  const ended = last?.type === "end" ? last.at : undefined;
  return { ...(started && { started }), ...(ended && { ended }) };
}

import { group, pairs } from "d3-array";
import type { FinalObservation } from "../agreement/final-labels";
import type { LessonEvent } from "../records/lesson-event";
import { type Dimension, UNSURE } from "../records/scheme";
import { correctedMs } from "./clock-offset";
import { codeIn } from "./observation-edit";

/** An observation that has a final state and a time. */
export interface TimedObservation {
  participant: string;
  lesson: string;
  classId: string;
  utcOffsetMinutes: number;
  /** The code's id. */
  state: string;
  /** Its final codes in the other dimensions, as one word. */
  otherCodes: string;
  /** On the logging computer's clock, as far as the observer's checks tell it. */
  tapMs: number;
  lessonStartMs: number;
  /** The same student's next observation in the lesson. A `?`, a dropped code or a pause between them leaves none. */
  next: TimedObservation | null;
}

export interface TimedObservations {
  observations: TimedObservation[];
  /** Left out: without a final state, or from an imported lesson whose times are not known. */
  uncoded: number;
  untimed: number;
}

export function timedObservations(
  rows: readonly FinalObservation[],
  events: readonly LessonEvent[],
  dimension: Dimension,
): TimedObservations {
  const hasTimes = ({ lesson: { imported } }: FinalObservation): boolean =>
    !imported || (imported.isDated && imported.isTimed);
  const timed = rows.filter(hasTimes).map((row) => ({ row, found: withState(row, dimension) }));
  const pauses = group(
    events.filter(({ type }) => type === "pause"),
    ({ lesson }) => lesson,
  );
  for (const chain of group(timed, ({ row }) => JSON.stringify([row.lesson.id, row.participant])).values()) {
    for (const [before, after] of pairs(chain)) {
      const isBetween = ({ number }: LessonEvent): boolean =>
        before.row.observation.number < number && number <= after.row.observation.number;
      if (before.found && !pauses.get(before.row.lesson.id)?.some(isBetween)) before.found.next = after.found;
    }
  }
  const observations = timed.flatMap(({ found }) => found ?? []);
  return { observations, uncoded: timed.length - observations.length, untimed: rows.length - timed.length };
}

function withState(
  { lesson, participant, codes, unit }: FinalObservation,
  dimension: Dimension,
): TimedObservation | null {
  const state = codeIn(codes, dimension);
  if (!state || state === UNSURE) return null;
  // With two observers, the earlier tap: the window must not reach past either's judgement.
  const taps = unit.flatMap((own) => {
    const { tapped } = own.observation;
    return Object.hasOwn(tapped, dimension.id) ? correctedMs(own.lesson, tapped[dimension.id]!) : [];
  });
  return {
    participant,
    lesson: lesson.id,
    classId: lesson.classId,
    utcOffsetMinutes: lesson.started.utcOffsetMinutes,
    state,
    otherCodes: Object.entries(codes)
      .flatMap(([id, code]) => (id === dimension.id ? [] : code))
      .join(),
    tapMs: Math.min(...(taps.length > 0 ? taps : unit.map(({ atMs }) => atMs))),
    lessonStartMs: correctedMs(lesson, lesson.started),
    next: null,
  };
}

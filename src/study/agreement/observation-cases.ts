import { group } from "d3-array";
import { bodies, type Current } from "../record-kind";
import type { ObservationAdjudication, Vote } from "../records/adjudication";
import type { Lesson } from "../records/lesson";
import type { Observation } from "../records/observation";
import type { Participant } from "../records/participant";
import { consentGaps, type LeftOutReason } from "./left-out";
import { matchObservations, type Unit } from "./pairing";
import { type Question, questionsOf } from "./verdict";

export interface ClassroomRecords {
  participants: readonly Current<Participant>[];
  lessons: readonly Current<Lesson>[];
  observations: readonly Current<Observation>[];
  adjudications: readonly Current<ObservationAdjudication>[];
  matchWithinMs: number;
}

/** One look at a student, by one observer or more, with all that bears on its final codes. */
export interface ObservationCase {
  unit: Unit;
  questions: Question[];
  /** More than one only where looks that were adjudicated apart have since been matched. */
  adjudications: ObservationAdjudication[];
}

/** The observations that can have final codes, in time order, and a reason for each one that cannot. */
export function observationCases(records: ClassroomRecords): {
  cases: ObservationCase[];
  leftOut: LeftOutReason[];
} {
  const consentGap = consentGaps(records.participants);
  const inConflict = new Set<unknown>(
    bodies<unknown>(
      [...records.lessons, ...records.observations, ...records.adjudications].filter(
        (record) => record.conflict,
      ),
    ),
  );
  const adjudicated = group(
    bodies(records.adjudications),
    (it) => it.lesson,
    (it) => it.number,
  );
  const lessons = bodies(records.lessons);
  const observations = bodies(records.observations);
  const data = lessons.filter(({ purpose }) => purpose === "data");
  const units = matchObservations(data, observations, {
    values: "amended",
    matchWithinMs: records.matchWithinMs,
  });

  const purposes = new Map(lessons.map(({ id, purpose }) => [id, purpose]));
  const leftOut = observations.flatMap(({ lesson, codes }): LeftOutReason[] => {
    const purpose = purposes.get(lesson);
    if (purpose === "data") return Object.keys(codes).length === 0 ? ["not-coded"] : [];
    return purpose ? [purpose] : [];
  });
  const cases: ObservationCase[] = [];
  for (const unit of units) {
    const adjudications: ObservationAdjudication[] = [];
    const codes: (Vote & { item: string })[] = [];
    let hasConflict = false;
    for (const { lesson, observation, codes: given } of unit) {
      const adjudication = adjudicated
        .get(lesson.id)
        ?.get(observation.number)
        ?.find((it) => it.participant === observation.participant);
      if (adjudication) adjudications.push(adjudication);
      for (const [item, value] of Object.entries(given)) codes.push({ item, coder: lesson.coder, value });
      hasConflict ||= inConflict.has(lesson) || inConflict.has(observation) || inConflict.has(adjudication);
    }
    const gap = consentGap(unit[0].participant) ?? (hasConflict ? "conflict" : null);
    if (gap) {
      leftOut.push(gap);
      continue;
    }
    const decisions = adjudications.flatMap((adjudication) => adjudication.decisions);
    cases.push({ unit, questions: questionsOf(codes, decisions), adjudications });
  }
  return { cases, leftOut };
}

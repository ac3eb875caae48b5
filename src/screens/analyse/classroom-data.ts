import { group, min } from "d3-array";
import { readBodies } from "../../store/reads";
import {
  type FinalObservation,
  finalObservations,
  type FinalReport,
} from "../../study/agreement/final-labels";
import { consentGaps } from "../../study/agreement/left-out";
import { naturalOrder } from "../../study/natural-order";
import { bodies } from "../../study/record-kind";
import { coderKind } from "../../study/records/coder";
import { type Lesson, lessonDate } from "../../study/records/lesson";
import { lessonEventKind } from "../../study/records/lesson-event";
import type { Observation } from "../../study/records/observation";
import type { Participant } from "../../study/records/participant";
import { type Dimension, schemeKind } from "../../study/records/scheme";
import { classKind } from "../../study/records/school-class";
import { everyDimension } from "../../study/versions";
import { readConditions } from "../common/classroom/class-conditions";
import { readClassroomRecords, readFinalRule } from "../common/reliability/final-labels";
import type { Session } from "../common/session";
import type { ObservedTurn } from "./cases";

export interface ClassroomData {
  kind: "classroom";
  /** Each data lesson's turns in the order recorded, earliest lesson first. None is empty. */
  lessons: ObservedTurn[][];
  dimensions: Dimension[];
  participants: Map<string, Participant>;
  /** Those that have a lesson, by name. */
  classes: { id: string; name: string }[];
  observers: { id: string; name: string }[];
  conditions: Map<string, string>;
  report: FinalReport;
  /** Other observers' lessons that wait until the viewer has ended their own. */
  hiddenLessons: number;
}

const NO_CODES = {};

export async function readClassroomData({ study, coder }: Session): Promise<ClassroomData> {
  const [records, rule, schemes, events, classes, coders, conditions] = await Promise.all([
    readClassroomRecords(study.id),
    readFinalRule(study.id),
    readBodies(study.id, schemeKind),
    readBodies(study.id, lessonEventKind),
    readBodies(study.id, classKind),
    readBodies(study.id, coderKind),
    readConditions(study.id),
  ]);
  // An observer who is still coding could change their codes to match their partner's.
  const occasion = (lesson: Lesson): string => `${lesson.classId}/${lessonDate(lesson)}`;
  const open = new Set(
    bodies(records.lessons)
      .filter((lesson) => lesson.coder === coder.id && !lesson.ended)
      .map(occasion),
  );
  const shown = records.lessons.filter(
    ({ body }) => body.coder === coder.id || body.purpose !== "data" || !open.has(occasion(body)),
  );
  const { rows, report } = finalObservations({ ...records, lessons: shown }, rule);

  const finals = new Map<Observation, FinalObservation>();
  for (const row of rows) for (const { observation } of row.unit) finals.set(observation, row);
  const consentGap = consentGaps(records.participants);
  const observations = group(bodies(records.observations), ({ lesson }) => lesson);
  const pauses = group(
    events.filter(({ type }) => type === "pause"),
    ({ lesson }) => lesson,
  );
  const lessons = bodies(shown.filter(({ body, conflict }) => body.purpose === "data" && !conflict))
    .sort((a, b) => a.started.wallMs - b.started.wallMs)
    .map((lesson) => {
      const own = (observations.get(lesson.id) ?? []).sort((a, b) => a.number - b.number);
      const startMs = min(own, (observation) => observation.shown.monotonicMs) ?? 0;
      const paused = pauses.get(lesson.id) ?? [];
      return own
        .filter(({ participant }) => !consentGap(participant))
        .map((observation): ObservedTurn => {
          const final = finals.get(observation) ?? null;
          return {
            cluster: observation.participant,
            participant: observation.participant,
            timeMs: lesson.imported?.isTimed === false ? null : observation.shown.monotonicMs - startMs,
            pauses: paused.filter(({ number }) => number <= observation.number).length,
            lesson,
            observation,
            final,
            codes: final?.observation === observation ? final.codes : NO_CODES,
          };
        });
    })
    .filter((turns) => turns.length > 0);

  const inUse = (named: readonly { id: string; name: string }[], idOf: (lesson: Lesson) => string) => {
    const names = new Map(named.map(({ id, name }) => [id, name]));
    return [...new Set(lessons.map(([first]) => idOf(first!.lesson)))]
      .map((id) => ({ id, name: names.get(id) ?? "Removed" }))
      .sort((a, b) => naturalOrder(a.name, b.name));
  };
  return {
    kind: "classroom",
    lessons,
    dimensions: everyDimension(schemes),
    participants: new Map(bodies(records.participants).map((participant) => [participant.id, participant])),
    classes: inUse(classes, ({ classId }) => classId),
    observers: inUse(coders, (lesson) => lesson.coder),
    conditions,
    report,
    hiddenLessons: records.lessons.length - shown.length,
  };
}

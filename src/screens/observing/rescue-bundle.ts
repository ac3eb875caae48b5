import { group } from "d3-array";
import { dequal } from "dequal/lite";
import { writeBundle } from "../../formats/bundle";
import { readLines } from "../../store/reads";
import { SETUP_ENTITIES } from "../../study/classroom/classroom-setup";
import { type LessonRun, lessonTimes } from "../../study/classroom/lesson-run";
import { resolve } from "../../study/heads";
import type { Change } from "../../study/record-kind";
import { type Lesson, lessonKind } from "../../study/records/lesson";
import { lessonEventKind } from "../../study/records/lesson-event";
import { observationKind } from "../../study/records/observation";
import { makeRevision, parseRevision } from "../../study/revision";

const LONGEST_READ_MS = 3000;

/** A bundle of a lesson as it is in memory, after its set-up and history if the store can still be read. */
export async function rescueBundle(study: string, lesson: Lesson, run: LessonRun): Promise<Blob> {
  const own = [lessonKind, observationKind, lessonEventKind].map((kind) => kind.entity(lesson.id));
  const stored = await Promise.race([
    readLines(study, [...SETUP_ENTITIES, ...own]).catch(() => []),
    new Promise<string[]>((giveUp) => setTimeout(giveUp, LONGEST_READ_MS, [])),
  ]);
  const histories = group(stored.map(parseRevision), ({ entity }) => entity);
  const held = [
    lessonKind.put({ ...lesson, ...lessonTimes(run.events) }),
    ...[...run.rows.values()].map((row) => observationKind.put(row)),
    ...run.events.map((event) => lessonEventKind.put(event)),
  ];
  const heldEntities = new Set(held.map(({ entity }) => entity));
  const undone = [...histories.values()]
    .map((history) => resolve(history).shown)
    .filter(({ entity }) => own.some((prefix) => entity.startsWith(prefix)) && !heldEntities.has(entity))
    .map((revision) => ({ ...revision, body: null }));

  const unsaved = [...held, ...undone].flatMap((change: Omit<Change, "reach">) => {
    const history = histories.get(change.entity);
    const current = history && resolve(history);
    if (current && dequal(current.shown.body, change.body)) return [];
    const made = { study, author: lesson.coder, device: "rescue", at: Date.now() };
    return makeRevision({ ...change, ...made, parents: current?.agreeing ?? [] }).line;
  });
  return writeBundle({ study, lines: [...stored, ...unsaved] });
}

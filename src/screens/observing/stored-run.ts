import { commit } from "../../store/commit";
import { readBodies, readRecord } from "../../store/reads";
import { unsavedChanges } from "../../store/save-queue";
import { lessonTimes, type StoredRun } from "../../study/classroom/lesson-run";
import type { Change, RecordKind } from "../../study/record-kind";
import { type Lesson, lessonKind } from "../../study/records/lesson";
import { type LessonEvent, lessonEventKind } from "../../study/records/lesson-event";
import { type LessonPlace, lessonPlaceKind } from "../../study/records/lesson-place";
import { observationKind } from "../../study/records/observation";

export interface LoadedRun extends StoredRun {
  /** Taps that an earlier page could not store. The rest already includes them. */
  unsaved: Change[];
}

export function queueName(study: string, lesson: string): string {
  return `${study}/${lesson}`;
}

export async function loadRun(study: string, lesson: string): Promise<LoadedRun> {
  const [stored, rows, events] = await Promise.all([
    readRecord(study, lessonPlaceKind, lesson),
    readBodies(study, observationKind, lesson),
    readBodies(study, lessonEventKind, lesson),
  ]);
  const copy = unsavedChanges(queueName(study, lesson));
  const copiedPlace = copy.find(({ kind }) => kind === lessonPlaceKind.name)?.body as LessonPlace | undefined;
  // A crash can leave behind a copy of changes that were stored after all, and have since been replaced.
  const isNewer = copiedPlace !== undefined && copiedPlace.serial > (stored?.body.serial ?? 0);
  const unsaved = isNewer ? copy : [];
  return {
    place: isNewer ? copiedPlace : (stored?.body ?? null),
    rows: withUnsaved(observationKind, rows, unsaved),
    events: withUnsaved(lessonEventKind, events, unsaved),
    unsaved,
  };
}

/** The lesson's own record is changed as it is stored, because a clock check may have been added since the tap. */
export function storeRun(study: string, { id, coder }: Lesson, changes: Change[]): Promise<void> {
  const events = changes.filter(({ kind, body }) => kind === lessonEventKind.name && body !== null);
  const times = lessonTimes(events.map(({ body }) => body as LessonEvent));
  return commit({ study, author: coder }, async () => {
    const stored = (times.started ?? times.ended) && (await readRecord(study, lessonKind, id));
    return stored ? [...changes, lessonKind.put({ ...stored.body, ...times })] : changes;
  });
}

function withUnsaved<Body>(kind: RecordKind<Body>, stored: Body[], unsaved: readonly Change[]): Body[] {
  const own = unsaved.filter((change) => change.kind === kind.name);
  if (own.length === 0) return stored;
  const latest = new Map(
    [...stored.map((body) => kind.put(body)), ...own].map(({ entity, body }) => [entity, body]),
  );
  return [...latest.values()].filter((body) => body !== null) as Body[];
}

import { readRecord, readRecords } from "../../store/reads";
import { unsavedChanges } from "../../store/save-queue";
import type { StoredRun } from "../../study/lesson-run";
import { bodies, type Change, type RecordKind } from "../../study/record-kind";
import { lessonEventKind } from "../../study/records/lesson-event";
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
    readRecords(study, observationKind, lesson),
    readRecords(study, lessonEventKind, lesson),
  ]);
  const copy = unsavedChanges(queueName(study, lesson));
  const copiedPlace = copy.find(({ kind }) => kind === lessonPlaceKind.name)?.body as LessonPlace | undefined;
  // A crash can leave behind a copy of changes that were stored after all, and have since been replaced.
  const isNewer = copiedPlace !== undefined && copiedPlace.serial > (stored?.body.serial ?? 0);
  const unsaved = isNewer ? copy : [];
  return {
    place: isNewer ? copiedPlace : (stored?.body ?? null),
    rows: withUnsaved(observationKind, bodies(rows), unsaved),
    events: withUnsaved(lessonEventKind, bodies(events), unsaved),
    unsaved,
  };
}

function withUnsaved<Body>(kind: RecordKind<Body>, stored: Body[], unsaved: readonly Change[]): Body[] {
  const own = unsaved.filter((change) => change.kind === kind.name);
  if (own.length === 0) return stored;
  const latest = new Map(
    [...stored.map((body) => kind.put(body)), ...own].map(({ entity, body }) => [entity, body]),
  );
  return [...latest.values()].filter((body) => body !== null) as Body[];
}

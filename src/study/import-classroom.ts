import { max, min, sum } from "d3-array";
import { dequal } from "dequal/lite";
import { derivedId, naturalKey } from "./ids";
import type { ChoiceGroup, ImportChoices } from "./import-choices";
import { gatherLessons, type ImportedLesson, type ImportedRow } from "./import-observations";
import { ImportedPeople, type People } from "./import-people";
import { additions, type ImportPlan, type NamedFile } from "./import-plan";
import { ImportedScheme } from "./import-scheme";
import type { Change } from "./record-kind";
import { type Lesson, lessonKind, type Moment } from "./records/lesson";
import { type Observation, observationKind } from "./records/observation";
import { type Scheme, schemeKind } from "./records/scheme";
import { classKind, newClass, type SchoolClass } from "./records/school-class";
import { type Seat, seatKind } from "./records/seat";

export interface ClassroomStudy extends People {
  scheme: Scheme;
  classes: readonly SchoolClass[];
  seats: readonly Seat[];
  lessons: readonly Lesson[];
  readObservations: (lesson: string) => Promise<Observation[]>;
}

const CLASSES: ChoiceGroup = { id: "classes", title: "Classes", answers: "text" };
const DATES: ChoiceGroup = {
  id: "dates",
  title: "Lesson dates",
  answers: "date",
  hint: "Optional. Two observers' lessons of different names are compared only if they have the same date.",
};
const INTERVAL_MS = 20_000;
/** As an offset this would be three years; as a time since the epoch it is 1973. */
const EPOCH_TIMES_FROM_MS = 1e11;
const DAY_MS = 86_400_000;

/** Plans the import of observations into a classroom study: a lesson for each source and observer. */
export async function planClassroomImport(
  files: readonly NamedFile[],
  study: ClassroomStudy,
  choices: ImportChoices,
): Promise<ImportPlan> {
  const people = new ImportedPeople(study, choices);
  const grown = new ImportedScheme(study.scheme, choices);
  const problems: ImportPlan["problems"] = [];
  const gathered = files.flatMap((file) => gatherLessons(file, { people, scheme: grown }, problems));
  if (grown.overgrown) {
    const text = `“${grown.overgrown.name}” has too many different values to be codes. Leave it out, or read it as notes.`;
    return { changes: [], changeCount: 0, adds: [], alreadyHere: 0, problems: [{ path: "", line: 0, text }] };
  }
  const { scheme } = grown;

  const known = new Map(
    study.lessons.flatMap((lesson) => [[lesson.id, lesson] as const, [startKey(lesson), lesson] as const]),
  );
  const classes = new Map(study.classes.map((each) => [naturalKey(each.name), each]));
  const planned = new Map<string, { lesson: Lesson; isNew: boolean; rows: ImportedRow[]; from: number }>();
  let alreadyHere = 0;
  for (const imported of gathered) {
    const fresh = newLesson(imported, scheme.version, choices);
    const bySource = known.get(imported.source);
    const existing =
      known.get(fresh.id) ??
      known.get(startKey(fresh)) ??
      (bySource?.coder === fresh.coder ? bySource : undefined);
    const earlier = planned.get((existing ?? fresh).id);
    const before = earlier?.rows ?? (existing ? await study.readObservations(existing.id) : []);
    const clashes = imported.rows.filter((row, index) => before[index] && !isSame(row, before[index]));
    for (const { line } of clashes) {
      problems.push({
        path: imported.path,
        line,
        text: "The study has this lesson, with another student or code at this place.",
      });
    }
    alreadyHere += Math.min(before.length, imported.rows.length) - clashes.length;
    if (imported.rows.length <= before.length) continue;
    if (existing && !existing.imported) {
      for (const { line } of imported.rows.slice(before.length)) {
        problems.push({
          path: imported.path,
          line,
          text: "This lesson was coded in Cuebook, and a file cannot add to it.",
        });
      }
      continue;
    }
    const lesson = existing ??
      earlier?.lesson ?? { ...fresh, classId: classFor(imported, classes, choices).id };
    const rows = earlier ? [...earlier.rows, ...imported.rows.slice(before.length)] : imported.rows;
    planned.set(lesson.id, { lesson, isNew: !existing, rows, from: earlier?.from ?? before.length });
  }

  const lessons = [...planned.values()];
  const seats = newSeats(lessons, study.seats);
  const newPeople = people.additions(
    lessons.map(({ lesson }) => lesson.coder),
    seats.map((seat) => seat.participant),
  );
  const newClasses = [...classes.values()].filter((each) => !study.classes.includes(each));
  const newLessons = lessons.filter(({ isNew }) => isNew);
  const observationCount = sum(lessons, ({ rows, from }) => rows.length - from);
  const setUp = [
    ...newPeople.changes,
    ...(scheme !== study.scheme && observationCount > 0 ? [schemeKind.put(scheme)] : []),
    ...newClasses.map((each) => classKind.put(each)),
    ...seats.map((seat) => seatKind.put(seat)),
    ...newLessons.map(({ lesson }) => lessonKind.put(lesson)),
  ];
  // Made one at a time, as a million of them would fill the memory.
  function* changes(): Generator<Change> {
    yield* setUp;
    for (const { lesson, rows, from } of lessons) {
      for (let index = from; index < rows.length; index++)
        yield observationKind.put(toObservation(lesson, rows[index] as ImportedRow, index));
    }
  }
  const adds = additions({ observation: observationCount, lesson: newLessons.length, ...newPeople.counts });
  return { changes: changes(), changeCount: setUp.length + observationCount, adds, alreadyHere, problems };
}

function newLesson(
  { source, facts, coder, rows }: ImportedLesson,
  schemeVersion: number,
  choices: ImportChoices,
): Lesson {
  const timed = rows.every((row) => row.timeMs !== null);
  const firstMs = min(rows, (row) => row.timeMs) ?? 0;
  const epochStart = firstMs > EPOCH_TIMES_FROM_MS ? { wallMs: firstMs, utcOffsetMinutes: 0 } : undefined;
  const typedMs = facts.start || epochStart ? NaN : Date.parse(choices.choose(DATES, source, () => ""));
  const start =
    facts.start ??
    epochStart ??
    (Number.isNaN(typedMs) ? undefined : { wallMs: typedMs, utcOffsetMinutes: 0 });
  const contents = rows.map(
    (row) => `${row.participant} ${row.timeMs} ${Object.values(row.codes).sort().join()}`,
  );
  // A log that grew keeps its id. Where only a day or nothing is known, the whole content tells two lessons apart.
  const isExact =
    timed && start !== undefined && (start.wallMs + start.utcOffsetMinutes * 60_000) % DAY_MS !== 0;
  const id = derivedId(
    "lesson",
    coder,
    start?.wallMs ?? "",
    isExact ? (rows[0]?.participant ?? "") : contents.join("\n"),
  );
  // Lessons are paired by time. An undated one gets a day of its own before 1970, shared only by its namesakes.
  const unknownMs = -DAY_MS * (1 + (Number.parseInt(derivedId(source).slice(0, 8), 16) % 500_000));
  const started = moment(start ?? { wallMs: unknownMs, utcOffsetMinutes: 0 }, 0);
  const lesson: Lesson = {
    id,
    classId: "",
    coder,
    schemeVersion,
    purpose: "data",
    round: null,
    pacing: "when-coded",
    intervalMs: INTERVAL_MS,
    timeZone: "UTC",
    started,
    ended: started,
    clockChecks: [],
    imported: { isDated: start !== undefined, isTimed: timed, isExact },
  };
  return { ...lesson, ended: moment(started, max(rows, (row, index) => offsetOf(lesson, row, index)) ?? 0) };
}

/** An observer cannot begin two lessons in the same millisecond. */
function startKey(lesson: Lesson): string {
  return (lesson.imported?.isExact ?? true)
    ? `${lesson.coder} ${Math.round(lesson.started.wallMs)}`
    : lesson.id;
}

function classFor(
  { facts }: ImportedLesson,
  classes: Map<string, SchoolClass>,
  choices: ImportChoices,
): SchoolClass {
  const name = choices.choose(CLASSES, facts.className || "Not named", () => facts.className || "Imported");
  const schoolClass = classes.get(naturalKey(name)) ?? newClass(name);
  classes.set(naturalKey(name), schoolClass);
  return schoolClass;
}

/** Students who are new to a class go after its last seat, in the order in which they were first observed. */
function newSeats(
  lessons: readonly { lesson: Lesson; rows: ImportedRow[] }[],
  before: readonly Seat[],
): Seat[] {
  const seated = new Set(before.map((seat) => seat.classId + seat.participant));
  const last = new Map<string, number>();
  for (const { classId, position, label } of before)
    last.set(classId, Math.max(last.get(classId) ?? 0, position, Number(label) || 0));
  const seats: Seat[] = [];
  for (const {
    lesson: { classId },
    rows,
  } of lessons) {
    for (const { participant } of rows) {
      if (seated.has(classId + participant)) continue;
      const position = Math.floor(last.get(classId) ?? 0) + 1;
      seated.add(classId + participant);
      last.set(classId, position);
      seats.push({ classId, participant, position, label: String(position) });
    }
  }
  return seats;
}

function isSame(row: ImportedRow, other: ImportedRow | Observation): boolean {
  const versions = "original" in other && other.original ? [other, other.original] : [other];
  return versions.some(
    ({ participant, codes }) => participant === row.participant && dequal(codes, row.codes),
  );
}

function toObservation(lesson: Lesson, row: ImportedRow, index: number): Observation {
  const { participant, outcome, codes, note } = row;
  const shown = moment(lesson.started, offsetOf(lesson, row, index));
  // The file has one time for the row, and no time for each tap.
  return {
    lesson: lesson.id,
    number: index + 1,
    participant,
    outcome,
    codes,
    shown,
    tapped: {},
    note,
    original: null,
  };
}

/** Rows without times are spaced out to keep their order. The lesson says that these times mean nothing more. */
function offsetOf(lesson: Lesson, { timeMs }: ImportedRow, index: number): number {
  if (timeMs === null || !lesson.imported?.isTimed) return index;
  return timeMs > EPOCH_TIMES_FROM_MS ? timeMs - lesson.started.wallMs : timeMs;
}

function moment({ wallMs, utcOffsetMinutes }: Omit<Moment, "monotonicMs">, afterMs: number): Moment {
  return { wallMs: wallMs + afterMs, monotonicMs: wallMs + afterMs, utcOffsetMinutes };
}

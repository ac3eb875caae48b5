import { group, max, min, sort, sum } from "d3-array";
import { addedClass, findClass } from "../classroom/roster";
import { type Rostered, rosteredFinder } from "../classroom/rostered-names";
import { seatStudents } from "../classroom/seating";
import { derivedId } from "../ids";
import type { Change } from "../record-kind";
import { type Lesson, lessonKind, type Moment } from "../records/lesson";
import { type Observation, observationKind } from "../records/observation";
import { type Scheme, schemeKind } from "../records/scheme";
import { classKind, type SchoolClass } from "../records/school-class";
import { type Seat, seatKind } from "../records/seat";
import { saltsOf } from "../study-key";
import type { SourceFacts } from "./annotation";
import type { ChoiceGroup, ImportChoices } from "./import-choices";
import { compareWithExported, compareWithImported } from "./import-comparison";
import { gatherLessons, type ImportedLesson, type ImportedRow } from "./import-observations";
import { ImportedPeople, type People, UNNAMED_CODER } from "./import-people";
import { additions, type ImportPlan, type NamedFile } from "./import-plan";
import { rowsInOrder } from "./import-row-order";
import { ImportedScheme } from "./import-scheme";

export interface ClassroomStudy extends People, Rostered {
  schemes: readonly Scheme[];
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
/** Nearly as far back as a date can go, so that two names hardly ever share a day. */
const UNDATED_DAYS = 90_000_000;

interface PlannedLesson {
  lesson: Lesson;
  stored: Observation[];
  rows: ImportedRow[];
}

/** Plans the import of observations into a classroom study: a lesson for each source and observer. */
export async function planClassroomImport(
  files: readonly NamedFile[],
  study: ClassroomStudy,
  choices: ImportChoices,
): Promise<ImportPlan> {
  const people = new ImportedPeople(study, choices, rosteredFinder(study));
  const grown = new ImportedScheme(study.schemes, choices);
  const problems: ImportPlan["problems"] = [];
  const gathered = files.flatMap((file) =>
    withFingerprints(gatherLessons(file, { people, scheme: grown }, problems)),
  );
  if (grown.overgrown) {
    const text = `“${grown.overgrown.name}” has too many different values to be codes. Leave it out, or read it as notes.`;
    return { changes: [], changeCount: 0, adds: [], alreadyHere: 0, problems: [{ path: "", line: 0, text }] };
  }
  const { scheme } = grown;

  const known = new Map(study.lessons.map((lesson) => [lesson.id, lesson]));
  const starts = new Set(study.lessons.map(({ started }) => started.wallMs));
  const classes = [...study.classes];
  const planned = new Map<string, PlannedLesson>();
  let alreadyHere = 0;
  for (const [imported, fingerprintWith] of gathered) {
    const { path, source, coder } = imported;
    // A file that names no observer may have been given one when it was first imported.
    const observers = [coder, ...(coder === UNNAMED_CODER.id ? study.coders.map(({ id }) => id) : [])];
    const exported = observers.includes(known.get(source)?.coder ?? "") ? known.get(source) : undefined;
    const held = (fingerprint: string): Lesson | undefined =>
      observers.map((id) => known.get(derivedId("lesson", id, fingerprint))).find(Boolean);
    const isHeld = (fingerprint: string): boolean => held(fingerprint) !== undefined;
    // Study codes need no hiding, so a file that has nothing else can do without the key.
    const fingerprint =
      imported.hasPrivateWords && !exported
        ? people.disguise(fingerprintWith, isHeld)
        : (saltsOf(study.keyring).map(fingerprintWith).find(isHeld) ?? fingerprintWith(study.keyring.study));
    const existing = exported ?? held(fingerprint);
    const id = existing?.id ?? derivedId("lesson", coder, fingerprint);
    const plan = planned.get(id) ?? {
      lesson: existing ?? {
        ...newLesson(imported, id, scheme.version, choices, () => undatedStartMs(source, people, starts)),
        classId: classFor(imported, classes, choices).id,
      },
      stored: existing ? await study.readObservations(existing.id) : [],
      rows: [],
    };
    const rows = exported ? imported.rows : rowsInOrder(imported, !existing, choices);
    const compare = exported ? compareWithExported : compareWithImported;
    const { added, unusable } = compare(rows, [...plan.stored, ...plan.rows]);
    for (const remark of unusable) problems.push({ path, ...remark });
    alreadyHere += rows.length - added.length - unusable.length;
    if (added.length > 0) planned.set(plan.lesson.id, { ...plan, rows: plan.rows.concat(added) });
  }

  const lessons = [...planned.values()];
  const seats = newSeats(
    lessons,
    study.seats,
    gathered.some(([{ hasPrivateWords }]) => hasPrivateWords),
  );
  const newPeople = people.additions(
    lessons.map(({ lesson }) => lesson.coder),
    seats.map((seat) => seat.participant),
  );
  const observationCount = sum(lessons, ({ rows }) => rows.length);
  const setUp = [
    ...newPeople.changes,
    ...(grown.hasGrown && observationCount > 0 ? [schemeKind.put(scheme)] : []),
    ...classes.slice(study.classes.length).map((each) => classKind.put(each)),
    ...seats.map((seat) => seatKind.put(seat)),
    ...lessons.map((plan) => lessonKind.put(withAddedRows(plan, scheme))),
  ];
  // Made one at a time, as a million of them would fill the memory.
  function* changes(): Generator<Change> {
    yield* setUp;
    for (const { lesson, stored, rows } of lessons) {
      const from = stored.at(-1)?.number ?? 0;
      for (const [index, row] of rows.entries())
        yield observationKind.put(toObservation(lesson, row, from + index));
    }
  }
  const lessonCount = lessons.filter(({ lesson }) => !known.has(lesson.id)).length;
  const adds = additions({ observation: observationCount, lesson: lessonCount, ...newPeople.counts });
  return { changes: changes(), changeCount: setUp.length + observationCount, adds, alreadyHere, problems };
}

/** What tells each lesson of a file from others of its observer, whatever the file is called. */
function withFingerprints(lessons: readonly ImportedLesson[]): [ImportedLesson, (salt: string) => string][] {
  const copies = new Map<string, number>();
  return lessons.map((lesson) => {
    const { coder, words } = lesson;
    const startMs = startInFile(lesson)?.wallMs ?? "";
    // A log that grew keeps its start and first student. Without an exact start, only the whole content will do.
    const content = (isExact(lesson) ? words.slice(0, 1) : words).join("\n").toLowerCase();
    // Two lessons of one file are two, even if they hold the same.
    const key = [coder, startMs, content].join("\n");
    const copy = (copies.get(key) ?? 0) + 1;
    copies.set(key, copy);
    return [lesson, (salt) => `${derivedId(salt, startMs, content)}/${copy}`];
  });
}

/** Lessons are paired by time. An undated one gets a day of its own before 1970, shared only by its namesakes. */
function undatedStartMs(source: string, people: ImportedPeople, starts: ReadonlySet<number>): number {
  const dayOf = (...parts: string[]): number =>
    -DAY_MS * (1 + (Number.parseInt(derivedId(...parts).slice(0, 10), 16) % UNDATED_DAYS));
  return people.disguise(
    (salt) => dayOf(salt, source),
    (startMs) => starts.has(startMs),
    dayOf(source),
  );
}

function startInFile({ facts, rows }: ImportedLesson): SourceFacts["start"] {
  const firstMs = min(rows, (row) => row.timeMs) ?? 0;
  return (
    facts.start ?? (firstMs > EPOCH_TIMES_FROM_MS ? { wallMs: firstMs, utcOffsetMinutes: 0 } : undefined)
  );
}

function hasTimes({ rows }: ImportedLesson): boolean {
  return rows[0]?.timeMs !== null;
}

/** A start at midnight is only a date. */
function isExact(lesson: ImportedLesson): boolean {
  const start = hasTimes(lesson) ? startInFile(lesson) : undefined;
  return start !== undefined && (start.wallMs + start.utcOffsetMinutes * 60_000) % DAY_MS !== 0;
}

function newLesson(
  imported: ImportedLesson,
  id: string,
  schemeVersion: number,
  choices: ImportChoices,
  undatedMs: () => number,
): Lesson {
  const { source, coder } = imported;
  const start = startInFile(imported) ?? typedStart(choices.choose(DATES, source, () => ""));
  const started = moment(start ?? { wallMs: undatedMs(), utcOffsetMinutes: 0 }, 0);
  return {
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
    imported: { isDated: start !== undefined, isTimed: hasTimes(imported), isExact: isExact(imported) },
  };
}

function typedStart(date: string): SourceFacts["start"] {
  const wallMs = Date.parse(date);
  return Number.isNaN(wallMs) ? undefined : { wallMs, utcOffsetMinutes: 0 };
}

/** A lesson ends with its last row, and cites a scheme that has that row's codes. */
function withAddedRows({ lesson, rows }: PlannedLesson, { version }: Scheme): Lesson {
  const lastMs = max(rows, (row, index) => offsetOf(lesson, row, index)) ?? 0;
  return { ...lesson, schemeVersion: version, ended: moment(lesson.started, lastMs) };
}

function classFor({ facts }: ImportedLesson, classes: SchoolClass[], choices: ImportChoices): SchoolClass {
  const name = choices.choose(CLASSES, facts.className || "Not named", () => facts.className || "Imported");
  const schoolClass = findClass(classes, name) ?? addedClass(classes, name);
  if (!classes.includes(schoolClass)) classes.push(schoolClass);
  return schoolClass;
}

/** Students who are new to a class go after its last seat, in the order in which they were first observed. */
function newSeats(lessons: readonly PlannedLesson[], stored: readonly Seat[], hidesOrder: boolean): Seat[] {
  const taken = new Set(stored);
  const ofClass = group(stored, ({ classId }) => classId);
  return [...group(lessons, ({ lesson }) => lesson.classId)].flatMap(([classId, own]) => {
    const observed = new Set(own.flatMap(({ rows }) => rows.map(({ participant }) => participant)));
    // Files and sheets often come in the order of the children's names.
    const wanted = (hidesOrder ? sort(observed) : [...observed]).map((participant) => ({
      participant,
      label: "",
    }));
    return seatStudents(classId, ofClass.get(classId) ?? [], wanted).filter((seat) => !taken.has(seat));
  });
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

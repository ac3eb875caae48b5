import { cumsum, range, sum } from "d3-array";
import { randomLcg } from "d3-random";
import { newStudy } from "../new-study";
import type { Change } from "../record-kind";
import { classConditionKind } from "../records/class-condition";
import { type Coder, coderKind, newCoder } from "../records/coder";
import { type Lesson, lessonKind, type Moment } from "../records/lesson";
import { type LessonEvent, lessonEventKind } from "../records/lesson-event";
import { type Observation, observationKind } from "../records/observation";
import { UNSURE } from "../records/scheme";
import { newClass } from "../records/school-class";
import type { Study } from "../records/study";
import type { Keyring } from "../study-key";
import { plannedChanges, planRoster } from "./roster-plan";
import { DEFAULT_SCHEME } from "./scheme-presets";

export const DEMO_STUDY: Study = {
  id: "classroom-demo",
  kind: "classroom",
  title: "Classroom demo",
  simulated: true,
};
export const DEMO_LEAD: Coder = newCoder("Observer A", "lead");
export const DEMO_SEED = 1;

const PARTNER = newCoder("Observer B", "coder");
const BOTH = [DEMO_LEAD, PARTNER];
const INTERVAL_MS = 20_000;
/** Two for each condition, the fewest with which conditions can be compared. */
const CLASSES = [
  { name: "Class 7A", first: 1, size: 14, condition: "Hints on" },
  { name: "Class 7B", first: 15, size: 13, condition: "Hints off" },
  { name: "Class 7C", first: 28, size: 12, condition: "Hints on" },
  { name: "Class 7D", first: 40, size: 13, condition: "Hints off" },
] as const;
const WITHOUT_CONSENT = [9, 22, 41];

const QUALIFYING = { purpose: "qualification", room: 0, coders: BOTH } as const;
const DATA = { purpose: "data", turns: 135, round: null, slips: 0.06 } as const;
/** `slips` is the share of looks that an observer misreads. It falls after they talk the first round over. */
const TIMETABLE = [
  { ...QUALIFYING, starts: "2025-03-03T09:00Z", turns: 80, round: 1, slips: 0.24 },
  { ...QUALIFYING, starts: "2025-03-03T09:35Z", turns: 90, round: 2, slips: 0.06 },
  { ...DATA, starts: "2025-03-04T09:00Z", room: 0, coders: [DEMO_LEAD] },
  { ...DATA, starts: "2025-03-04T11:00Z", room: 1, coders: [PARTNER] },
  { ...DATA, starts: "2025-03-05T11:00Z", room: 3, coders: BOTH, round: 1, slips: 0.07 },
  { ...DATA, starts: "2025-03-06T09:00Z", room: 2, coders: [PARTNER] },
] as const;

/** Weights follow the default scheme: engaged, confused, bored, frustrated, surprised, anxious. */
const FIRST_AFFECT = [60, 17, 13, 6, 2, 2];
const NEXT_AFFECT = [
  [68, 16, 9, 3, 3, 1],
  [40, 28, 7, 20, 2, 3],
  [30, 6, 55, 6, 2, 1],
  [25, 14, 32, 24, 1, 4],
  [55, 30, 6, 3, 4, 2],
  [38, 22, 8, 14, 2, 16],
];
/** By affect: on task, on-task conversation, off task, gaming the system. */
const BEHAVIOUR = [
  [78, 17, 4, 1],
  [52, 36, 6, 6],
  [18, 5, 60, 17],
  [42, 16, 20, 22],
  [55, 35, 9, 1],
  [70, 15, 12, 3],
];
/** What each code is mistaken for. */
const MISREAD = [
  [
    [0, 5, 4, 0, 1, 0],
    [6, 0, 0, 4, 1, 1],
    [7, 1, 0, 2, 0, 0],
    [0, 6, 3, 0, 0, 1],
    [3, 6, 0, 0, 0, 1],
    [2, 4, 0, 4, 0, 0],
  ],
  [
    [0, 5, 3, 2],
    [4, 0, 6, 0],
    [3, 6, 0, 1],
    [7, 0, 3, 0],
  ],
];

type Random = () => number;
/** What a student is really doing in one turn, as a code's index in each dimension. Null while they are absent. */
type Turn = { participant: string; truth: number[] | null };

/** A whole simulated study: four classes, two observers, two qualification rounds and four lessons, one of them paired. */
export function classroomDemo(seed: number): Change[] {
  const random = randomLcg(seed);
  const entries = CLASSES.flatMap(({ name: className, first, size }) =>
    range(first, first + size).map((number) => {
      const hasConsent = !WITHOUT_CONSENT.includes(number);
      return { line: null, className, name: `Student ${number}`, login: "", code: "", seat: "", hasConsent };
    }),
  );
  const empty = {
    classes: [],
    seats: new Map(),
    participants: new Map(),
    identities: new Map(),
    withdrawn: new Set<string>(),
  };
  // The demo is the same on every device, and its students have no names to hide.
  const keyring: Keyring = { study: DEMO_STUDY.id, keys: [], held: [{ check: "", secret: DEMO_STUDY.id }] };
  const roster = planRoster(empty, keyring, entries, { keepsOrder: true });

  const lessons = TIMETABLE.flatMap(({ starts, room, turns, purpose, round, coders, slips }, index) => {
    const classId = newClass(CLASSES[room].name).id;
    const rotation = roster.students
      .filter(({ after }) => after.seat.classId === classId && after.participant.consent !== "none")
      .map(({ after }) => after.participant.id);
    const happened = simulateTurns(rotation, turns, round !== null, random);
    return coders.flatMap((coder, place) => {
      const startMs = Date.parse(starts) + place * 700;
      const lesson: Lesson = {
        id: `demo-${index + 1}-${place + 1}`,
        classId,
        coder: coder.id,
        schemeVersion: DEFAULT_SCHEME.version,
        purpose,
        round,
        pacing: "fixed",
        intervalMs: INTERVAL_MS,
        timeZone: "UTC",
        started: moment(startMs),
        ended: moment(startMs + turns * INTERVAL_MS),
        clockChecks: [],
      };
      const rows = happened.map((turn, at) => observe(lesson, at + 1, turn, slips, random));
      return [
        lessonKind.put(lesson),
        ...rows.map((row) => observationKind.put(row)),
        ...eventsOf(lesson, rows).map((event) => lessonEventKind.put(event)),
      ];
    });
  });
  const conditions = CLASSES.map(({ name, condition }) =>
    classConditionKind.put({ classId: newClass(name).id, condition }),
  );
  return [
    ...newStudy(DEMO_STUDY, DEMO_LEAD),
    coderKind.put(PARTNER),
    ...plannedChanges({ ...roster, keyChanges: [] }),
    ...conditions,
    ...lessons,
  ];
}

/** Each student's affect is a Markov chain. One is absent, and keeps their turn only in a paired lesson. */
function simulateTurns(
  rotation: readonly string[],
  count: number,
  isPaired: boolean,
  random: Random,
): Turn[] {
  const absent = rotation[Math.floor(random() * rotation.length)];
  const affects = new Map<string, number>();
  const turns: Turn[] = [];
  for (let step = 0; turns.length < count; step++) {
    const participant = rotation[step % rotation.length] ?? "";
    if (participant === absent) {
      if (isPaired || step < rotation.length) turns.push({ participant, truth: null });
      continue;
    }
    const affect = draw(NEXT_AFFECT[affects.get(participant) ?? -1] ?? FIRST_AFFECT, random);
    affects.set(participant, affect);
    turns.push({ participant, truth: [affect, draw(BEHAVIOUR[affect] ?? [], random)] });
  }
  return turns;
}

function observe(
  lesson: Lesson,
  number: number,
  { participant, truth }: Turn,
  slips: number,
  random: Random,
): Observation {
  const shownMs = lesson.started.wallMs + (number - 1) * INTERVAL_MS;
  const row = { lesson: lesson.id, number, participant, shown: moment(shownMs), note: "", original: null };
  if (!truth) return { ...row, outcome: "absent", codes: {}, tapped: {} };
  if (random() < 0.025)
    return { ...row, outcome: random() < 0.5 ? "skipped" : "timed-out", codes: {}, tapped: {} };

  const firstTapMs = shownMs + 3000 + Math.round(random() * 11_000);
  const taps = DEFAULT_SCHEME.dimensions.map(({ id, codes }, dimension) => {
    const real = truth[dimension] ?? 0;
    const seen = random() < slips ? draw(MISREAD[dimension]?.[real] ?? [], random) : real;
    const code = random() < 0.02 ? UNSURE : (codes[seen]?.id ?? UNSURE);
    return { id, code, at: moment(firstTapMs + dimension * 1200) };
  });
  return {
    ...row,
    outcome: "coded",
    codes: Object.fromEntries(taps.map(({ id, code }) => [id, code])),
    tapped: Object.fromEntries(taps.map(({ id, at }) => [id, at])),
  };
}

function eventsOf(lesson: Lesson, rows: readonly Observation[]): LessonEvent[] {
  const absence = rows.find(({ outcome }) => outcome === "absent");
  const events = [
    { type: "resume", number: 1 } as const,
    { type: "activity", number: 1, text: "Working on the software" } as const,
    ...(absence
      ? [{ type: "absent", number: absence.number, participant: absence.participant } as const]
      : []),
    { type: "end", number: rows.length + 1 } as const,
  ];
  return events.map((event, index) => {
    const at = moment(lesson.started.wallMs + (event.number - 1) * INTERVAL_MS);
    return { lesson: lesson.id, sequence: index + 1, participant: null, text: "", at, ...event };
  });
}

function draw(weights: readonly number[], random: Random): number {
  const point = random() * sum(weights);
  return cumsum(weights).findIndex((upTo) => point < upTo);
}

function moment(wallMs: number): Moment {
  return { wallMs, monotonicMs: wallMs, utcOffsetMinutes: 0 };
}

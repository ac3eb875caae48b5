import type { FinalObservation } from "../agreement/final-labels";
import { consentGaps } from "../agreement/left-out";
import type { ClassroomRecords } from "../agreement/observation-cases";
import { correctedMs } from "../classroom/clock-offset";
import { isOnTheClock, sinceStart } from "../classroom/lesson-time";
import { bodies } from "../record-kind";
import { isoDateTime, type Lesson, type Moment } from "../records/lesson";
import type { LessonEvent } from "../records/lesson-event";
import type { Observation } from "../records/observation";
import type { Participant } from "../records/participant";
import { type Dimension, UNSURE } from "../records/scheme";
import { classAlias } from "../records/school-class";
import {
  type ColumnOf,
  type DataTable,
  dataTable,
  type ExportSetting,
  extraColumn,
  participantColumn,
  participantsTable,
} from "./data-table";

export interface ObservationRow {
  lesson: Lesson;
  observation: Observation;
  participant: Participant;
  /** Empty for final labels, which are nobody's own. */
  coder: string;
  className: string;
  /** The code's name in each of the scheme's dimensions, or null where it was not coded. */
  codes: (string | null)[];
}

export interface ClassroomExport {
  study: string;
  records: ClassroomRecords;
  final: readonly FinalObservation[];
  events: readonly LessonEvent[];
  dimensions: readonly Dimension[];
  classNames: ReadonlyMap<string, string>;
  /** By class. */
  conditions?: ReadonlyMap<string, string>;
}

/** In order of lesson and number. Rows in conflict, practice and students without consent are never exported. */
export function observationRows(
  { study, records, final, dimensions, classNames }: ClassroomExport,
  setting: ExportSetting,
): ObservationRow[] {
  const { labels, participants, coderNames, disclosure } = setting;
  const names = dimensions.map(
    ({ codes }) => new Map([...codes.map(({ id, name }) => [id, name] as const), [UNSURE, UNSURE]]),
  );
  const purposes = labels === "original" ? ["data", "qualification"] : ["data"];
  const lessons = new Map(
    records.lessons.flatMap(({ body, conflict }) => (conflict ? [] : [[body.id, body]])),
  );
  const aliases = new Map(
    [...new Set(bodies(records.lessons).map(({ classId }) => classId))].map((id) => [
      id,
      classAlias(study, id),
    ]),
  );
  const gapOf = consentGaps(records.participants);
  const perCoder = records.observations.flatMap(({ body: observation, conflict }) => {
    const lesson = lessons.get(observation.lesson);
    const { participant, codes } = (labels === "original" && observation.original) || observation;
    const counts = lesson && !conflict && purposes.includes(lesson.purpose) && !gapOf(participant);
    return counts ? { lesson, observation, participant, codes } : [];
  });
  return (labels === "final" ? final : perCoder)
    .map(({ lesson, observation, participant, codes }) => ({
      lesson,
      observation,
      participant: participants.get(participant) as Participant,
      coder: labels === "final" ? "" : (coderNames.get(lesson.coder) ?? lesson.coder),
      className:
        (disclosure.offers("class-names") && classNames.get(lesson.classId)) ||
        (aliases.get(lesson.classId) as string),
      codes: dimensions.map(({ id }, index) =>
        codes[id] ? (names[index]?.get(codes[id]) ?? codes[id]) : null,
      ),
    }))
    .sort(
      (a, b) =>
        a.lesson.started.wallMs - b.lesson.started.wallMs ||
        Number(a.lesson.id > b.lesson.id) - Number(a.lesson.id < b.lesson.id) ||
        a.observation.number - b.observation.number,
    );
}

export function classroomTables(
  rows: readonly ObservationRow[],
  data: ClassroomExport,
  setting: ExportSetting,
): DataTable[] {
  const { dimensions } = data;
  const ownOnly = (...columns: ColumnOf<ObservationRow>[]): ColumnOf<ObservationRow>[] =>
    setting.labels === "final" ? [] : columns;
  const condition: ColumnOf<ObservationRow> = [
    "condition",
    "The class's condition.",
    ({ lesson }) => data.conditions?.get(lesson.classId) ?? null,
  ];
  const observations = dataTable<ObservationRow>(
    { name: "observations", description: "A row for each look at a student." },
    rows,
    [
      LESSON,
      ["class", "The class.", ({ className }) => className],
      ...(data.conditions?.size ? [condition] : []),
      ...ownOnly(["coder", "Who observed.", ({ coder }) => coder]),
      ["number", "The observation's number in its lesson, from 1.", ({ observation }) => observation.number],
      participantColumn(),
      ...dimensions.map(({ name, codes }, index): ColumnOf<ObservationRow> => {
        const values = codes.map((code) =>
          code.definition ? `${code.name} (${code.definition})` : code.name,
        );
        return [
          name,
          `${name}: ${values.join("; ")}; ? (no code fits, or could not judge). ${emptyMeans(setting)}`,
          (row) => row.codes[index] ?? null,
        ];
      }),
      ...ownOnly([
        "outcome",
        "coded, skipped, absent, timed-out or screen-off. The last two keep what was tapped in time.",
        ({ observation }) => observation.outcome,
      ]),
      [
        "onset_ms",
        "When the student came up, in ms from the lesson's start.",
        ({ lesson, observation }) => sinceStart(lesson, observation.shown),
      ],
      ...dimensions.map(({ id, name }): ColumnOf<ObservationRow> => [
        `${name} tapped_ms`,
        `When ${name} was first tapped, in ms from the lesson's start.`,
        ({ lesson, observation }) => sinceStart(lesson, observation.tapped[id]),
      ]),
      [
        "shown_at",
        "When the student came up, by the observer's device.",
        ({ lesson, observation }) => clock(lesson, observation.shown, observation.shown.wallMs),
      ],
      [
        "shown_at_corrected",
        "The same moment on the logging computer's clock. Empty where the clocks were not compared.",
        ({ lesson, observation: { shown } }) =>
          lesson.clockChecks.some(({ referenceMs }) => referenceMs !== null)
            ? clock(lesson, shown, correctedMs(lesson, shown))
            : null,
      ],
      ...ownOnly(
        ["purpose", "data, or qualification for a qualification round.", ({ lesson }) => lesson.purpose],
        [
          "amended",
          "Whether the row was changed after its lesson ended.",
          ({ observation }) => (observation.original ? "yes" : "no"),
        ],
      ),
      ...extraColumn<ObservationRow>(setting, "notes", [
        "note",
        "The observer's note.",
        ({ observation }) => observation.note,
      ]),
    ],
    setting.simulated,
  );
  return [observations, eventsTable(rows, data.events, setting), participantsTable(rows, setting)];
}

export function emptyMeans({ labels }: ExportSetting): string {
  return labels === "final"
    ? "Empty: not coded, or dropped by the rule for final labels."
    : "Empty: not coded.";
}

const LESSON: ColumnOf<{ lesson: Lesson }> = [
  "lesson",
  "One observer's record of one lesson.",
  ({ lesson }) => lesson.id,
];

function eventsTable(
  rows: readonly ObservationRow[],
  events: readonly LessonEvent[],
  setting: ExportSetting,
): DataTable {
  const lessons = new Map(rows.map(({ lesson }) => [lesson.id, lesson]));
  // What an observer types about a whole lesson could be about any of its students.
  const withheld = new Set(
    rows.filter(({ participant }) => !setting.disclosure.covers(participant)).map(({ lesson }) => lesson.id),
  );
  const items = events.flatMap((event) => {
    const lesson = lessons.get(event.lesson);
    return lesson && event.participant === null ? { lesson, event } : [];
  });
  const text: ColumnOf<(typeof items)[number]> = [
    "text",
    "The activity or note, as the observer typed it.",
    ({ lesson, event }) => (withheld.has(lesson.id) ? null : event.text || null),
  ];
  return dataTable(
    { name: "markers", description: "A row for each pause, activity marker and note in a lesson." },
    items,
    [
      LESSON,
      ["marker", "pause, resume, screen-off, screen-on, activity, note or end.", ({ event }) => event.type],
      ["at_ms", "When, in ms from the lesson's start.", ({ lesson, event }) => sinceStart(lesson, event.at)],
      ...(setting.disclosure.offers("notes") ? [text] : []),
    ],
    setting.simulated,
  );
}

function clock(lesson: Lesson, { utcOffsetMinutes }: Moment, wallMs: number): string | null {
  return isOnTheClock(lesson) ? isoDateTime(wallMs, utcOffsetMinutes) : null;
}

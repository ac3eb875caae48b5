import { group, max, rollup, sort } from "d3-array";
import { type Cell, writeCsv } from "../../formats/csv";
import { modalityOf } from "../../formats/feature-table";
import {
  DEFAULT_SEED,
  type Example,
  type Examples,
  foldsByStudent,
  hasSequences,
  OUTER_FOLDS,
} from "../../learn/detectors/examples";
import { readBodies, readRecord } from "../../store/reads";
import { variableName } from "../../study/exchange/data-table";
import { type Audience, Disclosure } from "../../study/exchange/disclosure";
import { type FeatureTable, featureRowsKind, featureTableKind } from "../../study/records/feature-table";
import { isoDateTime } from "../../study/records/lesson";
import type { Participant } from "../../study/records/participant";
import { classAlias } from "../../study/records/school-class";
import { storedFeatures } from "./posture-recordings";
import type { StudyInputs } from "./study-inputs";

export interface StudyRow extends Example {
  participant: Participant;
  time: string | null;
}

/** The table that the models learn from, by student and then in time order. */
export interface StudyTable extends Examples {
  rows: StudyRow[];
  isImported: boolean;
}

/** A log with nothing of a student this near their lesson is of another hour, and does not show that they were idle. */
const AROUND_LESSON_MS = 300_000;

/** A ready-made table stands in for the joined one for as long as the study has it. */
export async function readStudyTable(inputs: StudyInputs): Promise<StudyTable> {
  const imported = await readRecord(inputs.study, featureTableKind);
  return imported ? importedTable(imported.body, inputs) : joinedTable(inputs);
}

export function joinedTable(inputs: StudyInputs): StudyTable {
  const { observations, participants, interaction, dimension, settings } = inputs;
  const { lengthMs, lagMs } = settings.window;
  const recordings = group(inputs.recordings, ({ participant }) => participant);
  const lastTaps = rollup(
    observations,
    (own) => max(own, ({ tapMs }) => tapMs)!,
    ({ lesson }) => lesson,
  );
  const measured = sort(
    observations,
    ({ participant }) => participants.get(participant)!.code,
    ({ tapMs }) => tapMs,
  )
    .map((observation) => {
      const { participant, tapMs, lesson, lessonStartMs } = observation;
      const posture = (recordings.get(participant) ?? []).flatMap((recording) =>
        storedFeatures(recording, observation, lagMs),
      );
      const during = [lessonStartMs - AROUND_LESSON_MS, lastTaps.get(lesson)! + AROUND_LESSON_MS] as const;
      const logged = interaction.isActive(participant, ...during)
        ? interaction.features(participant, tapMs - lagMs - lengthMs, tapMs - lagMs)
        : [];
      return { observation, found: new Map([...logged, ...posture]) };
    })
    .filter(({ found }) => found.size > 0);
  const names = new Set<string>();
  for (const { found } of measured) for (const name of found.keys()) names.add(name);
  const features = sort(names).map((name) => ({ name, modality: modalityOf(name) }));
  const positions = new Map(measured.map(({ observation }, at) => [observation, at]));
  return {
    isImported: false,
    features,
    states: dimension.codes.map(({ name }) => name),
    rows: measured.map(({ observation, found }) => {
      const participant = participants.get(observation.participant)!;
      return {
        participant,
        student: participant.code,
        group: classAlias(inputs.study, observation.classId),
        time: isoDateTime(observation.tapMs, observation.utcOffsetMinutes),
        values: Float64Array.from(features, ({ name }) => found.get(name) ?? NaN),
        labels: dimension.codes.map(({ id }) => Number(id === observation.state)),
        next: (observation.next && positions.get(observation.next)) ?? null,
      };
    }),
  };
}

async function importedTable(
  { id, features, states }: FeatureTable,
  { study, participants }: StudyInputs,
): Promise<StudyTable> {
  const rows: StudyRow[] = [];
  for (const own of await readBodies(study, featureRowsKind, id)) {
    const participant = participants.get(own.participant);
    if (!participant) continue;
    for (const { group: number, values, labels, isFollowed } of own.rows) {
      rows.push({
        participant,
        student: participant.code,
        group: number === null ? null : `group-${number}`,
        time: null,
        values: Float64Array.from(values, (value) => value ?? NaN),
        labels,
        next: isFollowed ? rows.length + 1 : null,
      });
    }
  }
  return { isImported: true, features, states, rows };
}

/** With each row's outer fold, and only the students whose consent reaches the audience. */
export function tableCsv(table: StudyTable, audience: Audience, simulated: boolean): string {
  const disclosure = new Disclosure({ audience, extras: [] });
  const folds = foldsByStudent(table.rows, OUTER_FOLDS, DEFAULT_SEED);
  const isOrdered = hasSequences(table);
  const sequences = new Map<number | null, number>();
  const rows = table.rows.flatMap(
    ({ participant, group: className, time, labels, values, next }, at): Cell[][] => {
      const sequence = sequences.get(at) ?? at + 1;
      sequences.set(next, sequence);
      const about = [
        participant.code,
        className,
        time ?? (isOrdered ? at + 1 : null),
        sequence,
        folds[at]! + 1,
      ];
      const cells = [
        ...about,
        ...labels,
        ...Array.from(values, (value) => (Number.isNaN(value) ? null : value)),
      ];
      return disclosure.covers(participant) ? [simulated ? [...cells, "yes"] : cells] : [];
    },
  );
  if (rows.length === 0)
    throw new Error("No student's consent covers sharing their features with this audience.");
  const header = [
    "participant",
    "class",
    "time",
    "sequence",
    "fold",
    ...table.states.map(variableName),
    ...table.features.map(({ name }) => name),
  ];
  return writeCsv(simulated ? [...header, "simulated"] : header, rows);
}

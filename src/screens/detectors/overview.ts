import { group, max, min, rollup, rollups, sum } from "d3-array";
import { type OffsetSuggestion, suggestOffset } from "../../features/log-offset";
import { hasSequences, tooFewCases } from "../../learn/detectors/examples";
import { hashText } from "../../study/ids";
import type { DetectorSettings } from "../../study/records/detector";
import type { LogSource } from "../../study/records/software-log";
import type { StudyInputs } from "./study-inputs";
import type { StudyTable } from "./study-table";

/** What the screen shows of a study's inputs. */
export interface Overview {
  settings: DetectorSettings;
  dimensions: { id: string; name: string }[];
  observations: number;
  uncoded: number;
  untimed: number;
  lessons: { id: string; startMs: number }[];
  sources: (LogSource & { suggestion: OffsetSuggestion | null })[];
  recordings: {
    participant: string;
    code: string;
    anchorMs: number;
    durationMs: number;
    observations: number;
  }[];
  /** Recordings that must be measured again, but whose streams are on another device. */
  streamless: number;
  table: {
    isImported: boolean;
    fingerprint: string;
    rows: number;
    students: number;
    hasSequences: boolean;
    modalities: [name: string, features: number][];
    states: { name: string; cases: number; tooFew: string | null }[];
  };
}

/** One lesson's observations over its students' log activity. Times are in minutes from the lesson's start. */
export interface Timeline {
  students: string[];
  observations: { student: string; minute: number }[];
  activity: { student: string; minute: number; events: number }[];
  binMinutes: number;
}

const MINUTE_MS = 60_000;
const TIMELINE_MARGIN_MS = 5 * MINUTE_MS;
const TIMELINE_BINS = 160;

export function overviewOf(inputs: StudyInputs, table: StudyTable, streamless: number): Overview {
  const { observations, participants, dimension } = inputs;
  const logs = group(
    inputs.logs,
    ({ source }) => source,
    ({ participant }) => participant,
  );
  const lessons = new Map(observations.map(({ lesson, lessonStartMs }) => [lesson, lessonStartMs]));
  const rowHashes = table.rows.map(({ student, group: className, values, labels, next }) =>
    hashText([student, className, next, labels, values].join(";")),
  );
  return {
    settings: { ...inputs.settings, dimension: dimension.id },
    dimensions: inputs.dimensions.map(({ id, name }) => ({ id, name })),
    observations: observations.length,
    uncoded: inputs.uncoded,
    untimed: inputs.untimed,
    lessons: [...lessons].map(([id, startMs]) => ({ id, startMs })),
    sources: inputs.sources.map((source) => ({
      ...source,
      suggestion: suggestOffset(
        observations,
        (student) => logs.get(source.id)?.get(student)?.[0]?.timesMs ?? [],
      ),
    })),
    recordings: inputs.recordings.map(({ participant, anchorMs, durationMs, windows }) => {
      return {
        participant,
        code: participants.get(participant)!.code,
        anchorMs,
        durationMs,
        observations: windows.length,
      };
    }),
    streamless,
    table: {
      isImported: table.isImported,
      fingerprint: hashText(rowHashes.join()),
      rows: table.rows.length,
      students: new Set(table.rows.map(({ student }) => student)).size,
      hasSequences: hasSequences(table),
      modalities: rollups(
        table.features,
        (own) => own.length,
        ({ modality }) => modality,
      ),
      states: table.states.map((name, state) => ({
        name,
        cases: sum(table.rows, ({ labels }) => labels[state]),
        tooFew: tooFewCases(table, state),
      })),
    },
  };
}

export function timelineOf(
  { observations, participants, interaction }: StudyInputs,
  lesson: string,
): Timeline {
  const own = observations.filter((each) => each.lesson === lesson);
  const startMs = min(own, ({ lessonStartMs }) => lessonStartMs) ?? 0;
  const [fromMs, toMs] = [
    startMs - TIMELINE_MARGIN_MS,
    (max(own, ({ tapMs }) => tapMs) ?? 0) + TIMELINE_MARGIN_MS,
  ];
  const binMs = (toMs - fromMs) / TIMELINE_BINS;
  const students = new Map(own.map(({ participant }) => [participant, participants.get(participant)!.code]));
  return {
    students: [...students.values()],
    observations: own.map(({ participant, tapMs }) => ({
      student: students.get(participant)!,
      minute: (tapMs - startMs) / MINUTE_MS,
    })),
    activity: [...students].flatMap(([participant, student]) => {
      const timesMs = interaction.timesMs(participant).filter((atMs) => atMs >= fromMs && atMs < toMs);
      const bins = rollup(
        timesMs,
        (some) => some.length,
        (atMs) => Math.floor((atMs - fromMs) / binMs),
      );
      return [...bins].map(([bin, events]) => ({
        student,
        minute: (fromMs + bin * binMs - startMs) / MINUTE_MS,
        events,
      }));
    }),
    binMinutes: binMs / MINUTE_MS,
  };
}

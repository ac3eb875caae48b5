import { expose } from "comlink";
import { readDetector, writeDetector } from "../../formats/detector-file";
import { type FeatureColumns, guessFeatureColumns } from "../../formats/feature-table";
import {
  type PostureLayout,
  type PosturePreview,
  previewPosture,
  readPosture,
} from "../../formats/posture-table";
import { guessLogColumns, type LogColumns, numericColumns, readLog } from "../../formats/software-log";
import { tableTop } from "../../formats/streamed-table";
import { readTable } from "../../formats/table";
import { type ComparisonOptions, type Plan, planComparison } from "../../learn/detectors/comparison";
import { type Authorship, commit } from "../../store/commit";
import { readPeople, readRostered } from "../../store/people";
import { readBodies, readRecord } from "../../store/reads";
import { DEMO_STUDY } from "../../study/classroom/classroom-demo";
import type { LogMatch } from "../../study/classroom/log-import";
import { matchLog, type Timetable } from "../../study/classroom/login-matching";
import type { Audience } from "../../study/exchange/disclosure";
import type { KeyPart } from "../../study/record-kind";
import { type Detector, detectorKind, detectorSettingsKind } from "../../study/records/detector";
import { lessonKind } from "../../study/records/lesson";
import { seatKind } from "../../study/records/seat";
import { logSourceKind } from "../../study/records/software-log";
import type { Study } from "../../study/records/study";
import { demoImport, logImport, postureImport, tableImport } from "./imports";
import { type Overview, overviewOf, type Timeline, timelineOf } from "./overview";
import { refreshRecordings } from "./posture-recordings";
import { type Predictions, predictionsOf, predictStreams, tableRows } from "./predictions";
import { type Removable, removals } from "./removals";
import { readInputs } from "./study-inputs";
import { readStudyTable, tableCsv } from "./study-table";

type OnProgress = (share: number) => void;

export interface PostureFile {
  file: File;
  participant: string;
  anchorMs: number;
}

const api = {
  async overview(by: Authorship): Promise<Overview> {
    if (by.study === DEMO_STUDY.id && !(await readRecord(by.study, detectorSettingsKind)))
      await commit(by, demoImport(await readInputs(by.study)));
    const inputs = await readInputs(by.study);
    const streamless = await refreshRecordings(by, inputs);
    return overviewOf(inputs, await readStudyTable(inputs), streamless);
  },

  async timeline(study: string, lesson: string): Promise<Timeline> {
    return timelineOf(await readInputs(study), lesson);
  },

  async previewLog(
    study: string,
    file: File,
  ): Promise<{ header: string[]; numeric: number[]; columns: LogColumns }> {
    const top = await tableTop(file);
    return {
      header: top.header,
      numeric: numericColumns(top),
      columns: guessLogColumns(top, await timeZoneOf(study)),
    };
  },

  async matchLog(
    study: string,
    file: File,
    columns: LogColumns,
    onProgress: OnProgress,
  ): Promise<LogMatch[]> {
    return matchLog(
      await readLog(file, columns, onProgress),
      await readPeople(study),
      await readTimetable(study),
    );
  },

  async importLog(
    by: Authorship,
    file: File,
    columns: LogColumns,
    assigned: Map<string, string>,
    onProgress: OnProgress,
  ): Promise<void> {
    const [source, ...rest] = logImport(
      await readLog(file, columns, onProgress),
      await readPeople(by.study),
      assigned,
      await readTimetable(by.study),
    );
    // A log that is here already keeps the offset that it was given.
    const known = (await readBodies(by.study, logSourceKind)).some(
      ({ id }) => logSourceKind.entity(id) === source!.entity,
    );
    await commit(by, known ? rest : [source!, ...rest]);
  },

  async previewPosture(
    study: string,
    files: File[],
  ): Promise<{ previews: PosturePreview[]; timeZone: string }> {
    const timeZone = await timeZoneOf(study);
    const previews: PosturePreview[] = [];
    for (const file of files) previews.push(await naming(file, previewPosture(file, timeZone)));
    const odd = previews.findIndex(({ columns }) => columns.join() !== previews[0]!.columns.join());
    if (odd >= 0)
      throw new Error(`${files[odd]!.name} has other columns than ${files[0]!.name}. Import them apart.`);
    return { previews, timeZone };
  },

  /** Each file is stored whole or not at all. */
  async importPosture(
    by: Authorship,
    { file, ...recording }: PostureFile,
    layout: PostureLayout,
    onProgress: OnProgress,
  ): Promise<void> {
    const frames = await naming(file, readPosture(file, layout, onProgress));
    await commit(by, postureImport({ ...recording, ...frames }, await readInputs(by.study)));
  },

  async previewTable(file: File): Promise<{ header: string[]; columns: FeatureColumns }> {
    const top = await tableTop(file);
    return { header: top.header, columns: guessFeatureColumns(top) };
  },

  async importTable(
    by: Authorship,
    file: File,
    columns: FeatureColumns,
    onProgress: OnProgress,
  ): Promise<string[]> {
    const { changes, notes } = tableImport(
      await readTable(file, { onProgress }),
      columns,
      await readRostered(by.study),
    );
    await commit(by, async () => [...(await removals(by.study, "table")), ...changes]);
    return notes;
  },

  async remove(by: Authorship, what: Removable, key: KeyPart[]): Promise<void> {
    await commit(by, () => removals(by.study, what, key));
  },

  async exportTable({ id, simulated }: Study, audience: Audience): Promise<Blob> {
    return new Blob([tableCsv(await readStudyTable(await readInputs(id)), audience, simulated)]);
  },

  async plan(study: string, options: ComparisonOptions): Promise<{ plan: Plan; participants: string[] }> {
    const { features, states, rows } = await readStudyTable(await readInputs(study));
    const examples = rows.map(({ student, group, values, labels, next }) => ({
      student,
      group,
      values,
      labels,
      next,
    }));
    return {
      plan: planComparison({ features, states, rows: examples }, options),
      participants: [...new Set(rows.map(({ participant }) => participant.id))],
    };
  },

  /** A detector can hold megabytes of trees, which the page has no need of. */
  async detectors(
    study: string,
  ): Promise<(Omit<Detector, "states"> & { states: string[]; lostConsent: number })[]> {
    const detectors = await readBodies(study, detectorKind);
    const { participants } = await readPeople(study);
    const consenting = new Set(participants.filter(({ consent }) => consent !== "none").map(({ id }) => id));
    return detectors.map((detector) => ({
      ...detector,
      states: detector.states.map(({ name }) => name),
      lostConsent: detector.participants.filter((id) => !consenting.has(id)).length,
    }));
  },

  async saveDetector(by: Authorship, detector: Detector | File): Promise<void> {
    await commit(by, [detectorKind.put(detector instanceof File ? await readDetector(detector) : detector)]);
  },

  async exportDetector(study: string, id: string): Promise<Blob> {
    return new Blob([writeDetector(await savedDetector(study, id))]);
  },

  /** On a feature table, on one log, or with null on every log and posture stream. */
  async predict(
    study: Study,
    id: string,
    data: File | string | null,
    onProgress: OnProgress,
  ): Promise<Predictions> {
    const detector = await savedDetector(study.id, id);
    if (data instanceof File)
      return predictionsOf(
        detector,
        ["line"],
        tableRows(await readTable(data, { onProgress }), detector),
        false,
      );
    const rows = await predictStreams(await readInputs(study.id), detector, data, onProgress);
    return predictionsOf(detector, ["participant", "window_end"], rows, study.simulated);
  },
};

async function savedDetector(study: string, id: string): Promise<Detector> {
  const saved = await readRecord(study, detectorKind, id);
  if (!saved) throw new Error("That detector has been removed.");
  return saved.body;
}

async function readTimetable(study: string): Promise<Timetable> {
  return { lessons: await readBodies(study, lessonKind), seats: await readBodies(study, seatKind) };
}

/** Where the lessons took place or, with none, where this device is. */
async function timeZoneOf(study: string): Promise<string> {
  const lessons = await readBodies(study, lessonKind);
  return (
    lessons.find(({ imported }) => !imported)?.timeZone ??
    new Intl.DateTimeFormat().resolvedOptions().timeZone
  );
}

function naming<Result>(file: File, reading: Promise<Result>): Promise<Result> {
  return reading.catch((error: Error) => {
    throw new Error(`${file.name}: ${error.message}`, { cause: error });
  });
}

export type InputsWorker = typeof api;

expose(api);

import { readBodies } from "../../store/reads";
import { type DataTable, type ExportSetting, type LabelChoice } from "../../study/exchange/data-table";
import { Disclosure, type DisclosureChoices } from "../../study/exchange/disclosure";
import {
  type ClassroomExport,
  classroomTables,
  type ObservationRow,
  observationRows,
} from "../../study/exchange/export-observations";
import { type TrialRow, trialRows, type VideoExport, videoTables } from "../../study/exchange/export-trials";
import { bodies } from "../../study/record-kind";
import { clipNameKind } from "../../study/records/clip";
import { codebookKind } from "../../study/records/codebook";
import { type Coder, coderKind } from "../../study/records/coder";
import { identityKind } from "../../study/records/identity";
import { lessonEventKind } from "../../study/records/lesson-event";
import { lookKind } from "../../study/records/look";
import { participantKind } from "../../study/records/participant";
import { schemeKind } from "../../study/records/scheme";
import { classKind } from "../../study/records/school-class";
import type { Study } from "../../study/records/study";
import type { Trial } from "../../study/records/trial";
import { everyCue, everyDimension } from "../../study/versions";
import { Blinding } from "../../study/video/blinding";
import { readConditions } from "../common/classroom/class-conditions";
import {
  readClassroomRecords,
  readFinalObservations,
  readFinalTrials,
  readVideoRecords,
} from "../common/reliability/final-labels";

export interface ExportRequest extends DisclosureChoices {
  study: Study;
  viewer: Coder;
  labels: LabelChoice;
}

/** Everything that any format of an export is written from. */
export type ExportContent = {
  setting: ExportSetting;
  tables: DataTable[];
  /** Coded trials that are left out because they are not open to the viewer. */
  closed: Pick<Trial, "id" | "participant">[];
  /** Values that the rule for final labels dropped. */
  dropped: number;
} & (
  | { kind: "classroom"; rows: ObservationRow[]; data: ClassroomExport }
  | { kind: "video"; rows: TrialRow[]; data: VideoExport }
);

export async function readExportContent(request: ExportRequest): Promise<ExportContent> {
  const { study, labels, viewer } = request;
  const disclosure = new Disclosure(request);
  const identities = disclosure.offers("names") ? await readBodies(study.id, identityKind) : [];
  const setting: ExportSetting = {
    labels,
    disclosure,
    simulated: study.simulated,
    participants: new Map((await readBodies(study.id, participantKind)).map((each) => [each.id, each])),
    identities: new Map(identities.map((each) => [each.participant, each])),
    coderNames: new Map((await readBodies(study.id, coderKind)).map(({ id, name }) => [id, name])),
  };
  return study.kind === "classroom" ? readClassroom(study.id, setting) : readVideo(study.id, viewer, setting);
}

async function readClassroom(study: string, setting: ExportSetting): Promise<ExportContent> {
  const final = setting.labels === "final" ? await readFinalObservations(study) : null;
  const data: ClassroomExport = {
    study,
    records: await readClassroomRecords(study),
    final: final?.rows ?? [],
    events: await readBodies(study, lessonEventKind),
    conditions: await readConditions(study),
    classNames: new Map((await readBodies(study, classKind)).map(({ id, name }) => [id, name])),
    dimensions: everyDimension(await readBodies(study, schemeKind)),
  };
  const rows = observationRows(data, setting);
  return {
    kind: "classroom",
    setting,
    data,
    rows,
    tables: classroomTables(rows, data, setting),
    closed: [],
    dropped: countDropped(data.final),
  };
}

async function readVideo(study: string, viewer: Coder, setting: ExportSetting): Promise<ExportContent> {
  const fileNames = setting.disclosure.offers("file-names") ? await readBodies(study, clipNameKind) : [];
  const data: VideoExport = {
    records: await readVideoRecords(study),
    final: setting.labels === "final" ? (await readFinalTrials(study)).rows : [],
    looks: await readBodies(study, lookKind),
    fileNames: new Map(fileNames.map(({ fingerprint, fileName }) => [fingerprint, fileName])),
    codebook: everyCue(await readBodies(study, codebookKind)),
  };
  const blinding = new Blinding(viewer.id, bodies(data.records.labels), data.looks);
  const all = trialRows(data, setting);
  const rows = all.filter(({ trial }) => blinding.isOpen(trial.id));
  const closed = [...new Set(all.map(({ trial }) => trial))].filter(({ id }) => !blinding.isOpen(id));
  return {
    kind: "video",
    setting,
    data,
    rows,
    tables: videoTables(rows, data, setting),
    closed: closed.map(({ id, participant }) => ({ id, participant })),
    dropped: countDropped(data.final.filter(({ trial }) => blinding.isOpen(trial.id))),
  };
}

function countDropped(rows: readonly { verdicts: Map<string, { kind: string }> }[]): number {
  return rows.flatMap(({ verdicts }) => [...verdicts.values()]).filter(({ kind }) => kind === "dropped")
    .length;
}

import { groups } from "d3-array";
import type { FinalTrial } from "../agreement/final-labels";
import { trialCases, type VideoRecords } from "../agreement/trial-cases";
import { naturalOrder } from "../natural-order";
import type { Codebook, Level, Pass } from "../records/codebook";
import type { Label } from "../records/label";
import type { Look } from "../records/look";
import type { Participant } from "../records/participant";
import type { Trial } from "../records/trial";
import { type Annotation, annotation, TRANSCRIPT } from "./annotation";
import {
  attributeColumns,
  type ColumnOf,
  type DataTable,
  dataTable,
  type ExportSetting,
  extraColumn,
  participantColumn,
  participantsTable,
} from "./data-table";
import { emptyMeans } from "./export-observations";
import { WHOLE_TRIAL } from "./import-codebook";

export interface TrialRow extends Pick<Label, "marks" | "events" | "transcript" | "note" | "assisted"> {
  trial: Trial;
  participant: Participant;
  /** Empty for final labels, which are nobody's own. */
  coder: string;
  levels: Record<Pass, Level | undefined>;
  amended: boolean;
  blind: boolean;
}

export interface VideoExport {
  records: VideoRecords;
  final: readonly FinalTrial[];
  looks: readonly Look[];
  /** With the cues and levels of every version. */
  codebook: Codebook;
  fileNames: ReadonlyMap<string, string>;
}

/** In order of participant, trial and coder. Whatever the disclosure withholds is already gone from them. */
export function trialRows(
  { records, final, looks, codebook }: VideoExport,
  setting: ExportSetting,
): TrialRow[] {
  const { labels, participants, coderNames, disclosure } = setting;
  const amended = new Set(records.amendments.map(({ body }) => body.coder + body.trial));
  const looked = new Set(looks.map((look) => look.coder + look.trial));
  const level = (id: string | null | undefined): Level | undefined =>
    codebook.label.levels.find((each) => each.id === id);
  const finalRows = final.map((row) => {
    const levels = { muted: level(row.levels.muted), unmuted: level(row.levels.unmuted) };
    const blind = row.coders.some((coder) => !looked.has(coder + row.trial.id));
    return { ...row, coder: "", note: "", levels, amended: false, blind };
  });
  const cases =
    labels === "final"
      ? []
      : trialCases(labels === "original" ? { ...records, amendments: [] } : records).cases;
  const ownRows = cases.flatMap(({ trial, labels: all }) =>
    groups(all, (label) => label.coder).map(([coder, own]) => {
      const levelIn = (pass: Pass): Level | undefined =>
        level(own.find((label) => label.pass === pass)?.level);
      return {
        trial,
        coder: coderNames.get(coder) ?? coder,
        marks: Object.fromEntries(own.flatMap((label) => Object.entries(label.marks))),
        levels: { muted: levelIn("muted"), unmuted: levelIn("unmuted") },
        events: own.flatMap((label) => label.events).sort((a, b) => a.onsetMs - b.onsetMs),
        transcript: own.flatMap((label) => label.transcript),
        note: own.flatMap((label) => label.note || []).join("\n"),
        assisted: own.some((label) => label.assisted),
        amended: amended.has(coder + trial.id),
        blind: !looked.has(coder + trial.id),
      };
    }),
  );
  return (labels === "final" ? finalRows : ownRows)
    .map((row) => {
      const participant = participants.get(row.trial.participant) as Participant;
      const transcript = disclosure.allows("transcripts", participant) ? row.transcript : [];
      return {
        ...row,
        participant,
        transcript,
        note: disclosure.allows("notes", participant) ? row.note : "",
      };
    })
    .sort(
      (a, b) =>
        naturalOrder(a.participant.code, b.participant.code) ||
        naturalOrder(a.trial.name, b.trial.name) ||
        naturalOrder(a.trial.id, b.trial.id) ||
        naturalOrder(a.coder, b.coder),
    );
}

export function videoTables(
  rows: readonly TrialRow[],
  data: VideoExport,
  setting: ExportSetting,
): DataTable[] {
  const { cues, label } = data.codebook;
  const isFinal = setting.labels === "final";
  const yesNo = (is: boolean): string => (is ? "yes" : "no");
  const keys: ColumnOf<TrialRow>[] = [
    participantColumn(),
    ["trial", "The trial's number or name among the participant's.", ({ trial }) => trial.name],
    ...(isFinal ? [] : [["coder", "Who coded it.", ({ coder }) => coder] satisfies ColumnOf<TrialRow>]),
  ];
  const trialKey: ColumnOf<TrialRow> = [
    "trial_key",
    "Tells a trial from a repeat of it, and joins the tables.",
    ({ trial }) => `t${trial.id}`,
  ];
  const scale = label.levels.map(({ name, value }) => `${name} = ${value}`).join("; ");
  const levelColumns = (pass: Pass, name: string): ColumnOf<TrialRow>[] => [
    [
      name,
      `${label.name} at the end of the ${pass} pass. ${emptyMeans(setting)}`,
      ({ levels }) => levels[pass]?.name ?? null,
    ],
    [`${name} value`, `The same as a number: ${scale}.`, ({ levels }) => levels[pass]?.value ?? null],
  ];
  const ownColumns: ColumnOf<TrialRow>[] = [
    ["amended", "Whether the coder changed a label after it had locked.", (row) => yesNo(row.amended)],
    [
      "blind",
      "“no” where the coder saw other labels or metadata before finishing.",
      (row) => yesNo(row.blind),
    ],
  ];
  const trials = dataTable<TrialRow>(
    { name: "trials", description: isFinal ? "A row for each trial." : "A row for each trial and coder." },
    rows,
    [
      ...keys,
      ...levelColumns("muted", label.name),
      ...levelColumns("unmuted", `${label.name} unmuted`),
      ...cues.map(({ id, name, definition, pass }): ColumnOf<TrialRow> => [
        name,
        `${name}, coded ${pass}: present, absent or cannot see. ${emptyMeans(setting)} ${definition}`.trim(),
        ({ marks }) => marks[id]?.replace("-", " ") ?? null,
      ]),
      [
        "feedback_ms",
        "When the task gave feedback, in ms from the trial's start.",
        ({ trial }) => trial.feedbackMs,
      ],
      ...(isFinal ? [] : ownColumns),
      ["assisted", "Whether a coder saw a model's suggestions.", (row) => yesNo(row.assisted)],
      trialKey,
      ...extraColumn<TrialRow>(setting, "file-names", [
        "video_name",
        "The video file's name.",
        ({ trial }) => data.fileNames.get(trial.footage?.clip ?? "") ?? null,
      ]),
      ...(isFinal
        ? []
        : extraColumn<TrialRow>(setting, "notes", ["note", "The coder's note.", ({ note }) => note])),
      ...attributeColumns(setting, rows, ({ trial }) => trial),
    ],
    setting.simulated,
  );

  const span: ColumnOf<{ part: { onsetMs: number; offsetMs: number } }>[] = [
    ["onset_ms", "The start, in ms from the trial's start.", ({ part }) => toMicrosecond(part.onsetMs)],
    ["offset_ms", "The end, in ms from the trial's start.", ({ part }) => toMicrosecond(part.offsetMs)],
  ];
  const cueNames = new Map(cues.map(({ id, name }) => [id, name]));
  const events = dataTable(
    { name: "events", description: "A row for each cue that was timed." },
    rows.flatMap((row) => row.events.map((part) => ({ ...row, part }))),
    [...keys, ["cue", "The cue.", ({ part }) => cueNames.get(part.cue) ?? part.cue], ...span, trialKey],
    setting.simulated,
  );
  const transcript = dataTable(
    { name: "transcript", description: "A row for each utterance." },
    rows.flatMap((row) => row.transcript.map((part) => ({ ...row, part }))),
    [
      ...keys,
      ["speaker", "child or adult.", ({ part }) => part.speaker],
      [TRANSCRIPT, "What was said.", ({ part }) => part.text],
      ...span,
      trialKey,
    ],
    setting.simulated,
  );
  return [
    trials,
    events,
    ...(setting.disclosure.offers("transcripts") ? [transcript] : []),
    participantsTable(rows, setting),
  ];
}

/** A row for a tool that has only timed annotations, on its video's own clock. What has no time spans the trial. */
export function trialAnnotations(row: TrialRow, { cues, label }: Codebook, source: string): Annotation[] {
  const { trial, coder, marks, levels, events, transcript } = row;
  const startMs = trial.footage?.startMs ?? 0;
  const lastMs = Math.max(1000, ...[...events, ...transcript].map(({ offsetMs }) => offsetMs));
  const whole = { onsetMs: 0, offsetMs: trial.footage ? trial.footage.endMs - startMs : lastMs };
  const entry = (
    dimension: string,
    code: string | undefined,
    { onsetMs, offsetMs } = whole,
  ): Annotation[] => {
    const times = { onsetMs: startMs + onsetMs, offsetMs: startMs + offsetMs };
    return code === undefined
      ? []
      : [annotation({ source, participant: row.participant.code, coder, dimension, code, ...times })];
  };
  return [
    ...entry(label.name, levels.muted?.name),
    ...entry(`${label.name} (unmuted)`, levels.unmuted?.name),
    ...cues.flatMap(({ id, name }) => {
      const timed = events.filter((event) => event.cue === id).flatMap((event) => entry(name, name, event));
      return timed.length > 0 ? timed : entry(name + WHOLE_TRIAL, marks[id]?.replace("-", " "));
    }),
    ...transcript.flatMap((said) => entry(`${said.speaker} ${TRANSCRIPT}`, said.text, said)),
  ];
}

function toMicrosecond(ms: number): number {
  return Math.round(ms * 1000) / 1000;
}

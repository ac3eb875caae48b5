import { groups } from "d3-array";
import { isTimed, knownDate, sinceStart } from "../study/classroom/lesson-time";
import { type Annotation, annotation, TRANSCRIPT } from "../study/exchange/annotation";
import { unusedName } from "../study/exchange/data-table";
import type { ObservationRow } from "../study/exchange/export-observations";
import { trialAnnotations, type TrialRow } from "../study/exchange/export-trials";
import { wordKey } from "../study/exchange/import-choices";
import { trialFileStem } from "../study/exchange/import-trials";
import type { Codebook } from "../study/records/codebook";
import type { Dimension } from "../study/records/scheme";
import { writeBorisProject } from "./boris-project";
import { writeDatavyu } from "./datavyu";
import { writeElan } from "./elan";
import { writeHartLog } from "./hart-log";
import { writeWebVtt } from "./subtitles";
import { writeTextGrid } from "./textgrid";
import { writeZip } from "./zip";

export type TrialTool = "elan" | "datavyu" | "textgrid" | "webvtt";

const EXTENSIONS: Record<TrialTool, string> = {
  elan: "eaf",
  datavyu: "opf",
  textgrid: "TextGrid",
  webvtt: "vtt",
};

/** A zip with a folder for each coder and a file for each trial. */
export async function writeTrialFiles(
  tool: TrialTool,
  rows: readonly TrialRow[],
  codebook: Codebook,
): Promise<Blob> {
  const files: Record<string, Blob | string> = {};
  const taken = new Set<string>();
  for (const row of rows) {
    if (tool === "webvtt" && row.transcript.length === 0) continue;
    const stem = trialFileStem(row.participant.code, row.trial.name);
    const path = unusedName(`${safeName(row.coder || "final")}/${stem}`, taken);
    files[`${path}.${EXTENSIONS[tool]}`] = await trialFile(
      tool,
      row,
      trialAnnotations(row, codebook, stem),
      stem,
    );
  }
  if (taken.size === 0)
    throw new Error(
      "WebVTT holds transcripts, and this export has none. Include them, for an audience that their consent covers.",
    );
  return writeZip(files);
}

/** BORIS would make a behaviour of every utterance, so transcripts stay out. */
export function writeTrialsForBoris(rows: readonly TrialRow[], codebook: Codebook, title: string): string {
  const taken = new Set<string>();
  const stems = new Map(
    groups(rows, ({ trial }) => trial.id).map(([id, [row]]) => {
      return [id, unusedName(trialFileStem(row?.participant.code ?? "", row?.trial.name ?? ""), taken)];
    }),
  );
  const annotations = rows.flatMap((row) =>
    trialAnnotations({ ...row, transcript: [] }, codebook, stems.get(row.trial.id) ?? ""),
  );
  return writeBorisProject(annotations, title, new Date());
}

/** A zip with a log for each lesson. `noteOf` says what of a note may leave. */
export function writeHartLogs(
  rows: readonly ObservationRow[],
  dimensions: readonly Dimension[],
  noteOf: (row: ObservationRow) => string,
): Promise<Blob> {
  const columns = hartColumns(dimensions);
  const logs = groups(rows, (row) => row.lesson).map(([lesson, own]) => {
    const { className, coder } = own[0] as ObservationRow;
    const entries = own.map((row) => {
      const { tapped, shown } = row.observation;
      const endMs = Math.max(
        ...[shown, ...Object.values(tapped)].map((moment) => sinceStart(lesson, moment) ?? 0),
      );
      const codes = row.codes.some(Boolean) ? columns.map((column) => row.codes[column] ?? "") : null;
      return {
        participant: row.participant.code,
        endMs: isTimed(lesson) ? endMs : null,
        codes,
        note: noteOf(row),
      };
    });
    const date = knownDate(lesson);
    const name = [safeName(className), date ?? "undated", safeName(coder || "final"), lesson.id.slice(0, 6)];
    return [
      `${name.join("_")}.txt`,
      writeHartLog({
        lesson: lesson.id,
        coder,
        className,
        start: date ? lesson.started : undefined,
        entries,
      }),
    ];
  });
  return writeZip(Object.fromEntries(logs));
}

function trialFile(
  tool: TrialTool,
  row: TrialRow,
  annotations: Annotation[],
  stem: string,
): Promise<Blob> | string {
  if (tool === "elan") return writeElan(annotations, new Date());
  if (tool === "datavyu") return writeDatavyu(annotations, stem);
  if (tool === "textgrid") return writeTextGrid(annotations, row.trial.footage?.endMs ?? 0);
  const startMs = row.trial.footage?.startMs ?? 0;
  return writeWebVtt(
    row.transcript.map(({ speaker, text, onsetMs, offsetMs }) =>
      annotation({
        participant: speaker,
        dimension: TRANSCRIPT,
        code: text,
        onsetMs: startMs + onsetMs,
        offsetMs: startMs + offsetMs,
      }),
    ),
  );
}

/** Which dimension goes into each of HART's three: its namesake, or else the next one left over. */
function hartColumns(dimensions: readonly Dimension[]): number[] {
  if (dimensions.length > 3)
    throw new Error(
      `HART has three dimensions, and this study has ${dimensions.length}. Export CSV instead.`,
    );
  const named = ["behaviour", "affect", "intervention"].map((key) =>
    dimensions.findIndex(({ name }) => wordKey(name) === key),
  );
  const spare = [...dimensions.keys()].filter((index) => !named.includes(index));
  return named.map((index) => (index >= 0 ? index : (spare.shift() ?? -1)));
}

function safeName(text: string): string {
  return text.replaceAll(/[^\p{L}\p{N}]+/gu, "-");
}

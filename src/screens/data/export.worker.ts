import { expose } from "comlink";
import { writePsychDs } from "../../formats/psych-ds";
import { tableCsv, writeWorkbook } from "../../formats/table-files";
import {
  type TrialTool,
  writeHartLogs,
  writeTrialFiles,
  writeTrialsForBoris,
} from "../../formats/tool-files";
import { writeZip } from "../../formats/zip";
import { type DataTable, dataTable, dictionaryOf } from "../../study/exchange/data-table";
import { methodsParagraph } from "../common/reliability/methods-paragraph";
import { reliabilityTable } from "../common/reliability/reliability-table";
import { readReliability } from "../common/reliability/study-reliability";
import { type ExportContent, type ExportRequest, readExportContent } from "./export-content";
import { writeExamples } from "./export-examples";

export type ExportFormat = "csv" | "xlsx" | "psych-ds" | "jsonl" | "hart" | "boris" | TrialTool;

export interface ExportPreview extends Pick<ExportContent, "closed" | "dropped"> {
  /** Each with its first rows only. */
  tables: (DataTable & { rowCount: number })[];
  /** Participants in the export whose consent does not reach its audience. */
  uncovered: number;
}

const PREVIEW_ROWS = 4;

const api = {
  async preview(request: ExportRequest): Promise<ExportPreview> {
    const { tables, rows, setting, closed, dropped } = await readExportContent(request);
    const participants = [...new Set(rows.map(({ participant }) => participant))];
    return {
      closed,
      dropped,
      tables: withDictionary(tables).map((table) => ({
        ...table,
        rows: table.rows.slice(0, PREVIEW_ROWS),
        rowCount: table.rows.length,
      })),
      uncovered: participants.filter((participant) => !setting.disclosure.covers(participant)).length,
    };
  },

  async writeTable(request: ExportRequest, name: string): Promise<Blob> {
    const { tables } = await readExportContent(request);
    return new Blob([tableCsv(withDictionary(tables).find((table) => table.name === name) as DataTable)]);
  },

  async write(request: ExportRequest, format: ExportFormat): Promise<Blob> {
    const content = await readExportContent(request);
    const tables = withDictionary(content.tables);
    if (format === "csv")
      return writeZip(Object.fromEntries(tables.map((table) => [`${table.name}.csv`, tableCsv(table)])));
    if (format === "xlsx") return writeWorkbook(tables);
    if (format === "psych-ds") return writeDataset(request, content);
    if (format === "jsonl") return writeExamples(request.study.id, content);
    if (content.kind === "classroom") {
      const { disclosure } = content.setting;
      return writeHartLogs(content.rows, content.data.dimensions, (row) =>
        disclosure.allows("notes", row.participant) ? row.observation.note : "",
      );
    }
    const { rows, data } = content;
    if (format === "boris") return new Blob([writeTrialsForBoris(rows, data.codebook, titleOf(request))]);
    return writeTrialFiles(format as TrialTool, rows, data.codebook);
  },
};

async function writeDataset(request: ExportRequest, content: ExportContent): Promise<Blob> {
  const { study, labels } = request;
  const report = await readReliability(request);
  const { criterion } = report.settings;
  const { header, rows } = reliabilityTable(report, criterion);
  const reliability = {
    name: "reliability",
    description: "Agreement between coders.",
    columns: header.map((name) => ({ name, description: "" })),
    rows,
  };
  const subject =
    study.kind === "classroom"
      ? "Classroom observations by the BROMP protocol"
      : "Video trials coded muted and then with sound";
  const whose = {
    final: "the final labels",
    "per-coder": "each coder's labels",
    original: "each coder's labels before any amendment",
  };
  return writePsychDs({
    title: titleOf(request),
    description: `${study.simulated ? "Simulated data. " : ""}${subject}: ${whose[labels]}, exported from Cuebook.`,
    tables: content.tables,
    documents: [codebookTable(content), dictionaryOf(content.tables), reliability],
    methods: methodsParagraph(report, criterion),
  });
}

function codebookTable({ kind, data }: ExportContent): DataTable {
  const groups =
    kind === "classroom"
      ? data.dimensions
      : [
          { name: data.codebook.label.name, codes: data.codebook.label.levels },
          ...["muted", "unmuted"].map((pass) => ({
            name: `Cue, ${pass} pass`,
            codes: data.codebook.cues.filter((cue) => cue.pass === pass),
          })),
        ];
  const items = groups.flatMap(({ name, codes }) => codes.map((code) => ({ dimension: name, code })));
  return dataTable({ name: "codebook", description: "Every code and its definition." }, items, [
    ["dimension", "", ({ dimension }) => dimension],
    ["code", "", ({ code }) => code.name],
    ["definition", "", ({ code }) => code.definition],
  ]);
}

function withDictionary(tables: DataTable[]): DataTable[] {
  return [...tables, dictionaryOf(tables)];
}

function titleOf({ study }: ExportRequest): string {
  return study.simulated ? `${study.title} (simulated)` : study.title;
}

export type ExportWorker = typeof api;

expose(api);

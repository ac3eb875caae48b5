import type { Study } from "../../study/records/study";
import type { ExportFormat } from "./export.worker";

export interface FormatOffer {
  label: string;
  hint: string;
  extension: string;
  only?: Study["kind"];
}

const perTrial = (label: string, holds: string): FormatOffer => ({
  label,
  hint: `${holds}: a file for each trial and coder, timed as its video is.`,
  extension: "zip",
  only: "video",
});

export const FORMAT_OFFERS: Record<ExportFormat, FormatOffer> = {
  csv: {
    label: "CSV tables",
    hint: "For R, SPSS or Python: every table below, in one zip.",
    extension: "zip",
  },
  xlsx: { label: "Excel workbook", hint: "A sheet for each table below.", extension: "xlsx" },
  "psych-ds": {
    label: "Psych-DS dataset",
    hint: "Ready for OSF: the tables below with the codebook, reliability table and methods paragraph.",
    extension: "zip",
  },
  jsonl: {
    label: "Machine learning (JSON Lines)",
    hint: "The first table below, split by participant, with extracted features where consent allows.",
    extension: "jsonl",
  },
  hart: { label: "HART", hint: "A log for each lesson.", extension: "zip", only: "classroom" },
  elan: perTrial("ELAN", "Cues and labels"),
  boris: {
    label: "BORIS",
    hint: "One project, with an observation for each trial and coder.",
    extension: "boris",
    only: "video",
  },
  datavyu: perTrial("Datavyu", "Cues and labels"),
  textgrid: perTrial("Praat TextGrid", "Cues and labels"),
  webvtt: perTrial("WebVTT", "Transcripts"),
};

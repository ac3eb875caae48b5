import { type AnalysisColumns, DETECT_COLUMNS } from "../../study/records/analysis-columns";
import type { Study } from "../../study/records/study";

export const PAGES = {
  classroom: [
    { id: "prevalence", title: "Prevalence" },
    { id: "time", title: "Over time" },
    { id: "transitions", title: "Transitions" },
    { id: "quality", title: "Quality" },
  ],
  video: [
    { id: "labels", title: "Labels and cues" },
    { id: "task", title: "Task" },
    { id: "groups", title: "Groups" },
    { id: "timing", title: "Cue patterns" },
  ],
} as const;

export type PageId = (typeof PAGES)[Study["kind"]][number]["id"];

/** An id that is empty, or that the study lacks, means the default. */
export interface Choices {
  dimension: string;
  groupBy: string;
  filter: { column: string; level: number } | null;
  /** The lesson of the strip chart. */
  lesson: string;
  variant: "L*" | "L";
  longestGapMinutes: number | null;
  columns: AnalysisColumns;
}

export const DEFAULT_CHOICES: Choices = {
  dimension: "",
  groupBy: "",
  filter: null,
  lesson: "",
  variant: "L*",
  longestGapMinutes: null,
  columns: DETECT_COLUMNS,
};

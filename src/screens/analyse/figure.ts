import { formatDecimal, formatP } from "../../stats/estimate";
import type { Chart } from "../../ui/chart";
import { percent } from "../../ui/wording";

export type Cell = string | number | null;

export type FigureColumn = [header: string, format: keyof typeof FORMATS];

/** One figure, as the screen, its downloads and the report all show it. `Behind` stands for the cases of a number. */
export interface Figure<Behind = number> {
  title: string;
  /** Its n, in words. */
  sample: string;
  /** Null for a plain table. */
  chart: Chart<Behind> | null;
  columns: FigureColumn[];
  rows: { cells: Cell[]; behind: Behind | null }[];
  notes: string[];
  /** Why there is nothing to show, and what to do. */
  missing?: string;
  /** It needs the page's whole width. */
  isWide?: boolean;
}

export interface ReportSection {
  title: string;
  paragraphs: string[];
  figures: Figure[];
}

const FORMATS = {
  text: String,
  count: (value: number) => value.toLocaleString("en"),
  share: (value: number) => percent(value, 1),
  decimal: (value: number) => formatDecimal(value),
  p: formatP,
};

export const SIMULATED = "Simulated data.";

export function cellText(cell: Cell | undefined, [, format]: FigureColumn): string {
  return typeof cell === "number" ? FORMATS[format](cell) : (cell ?? "");
}

/** "p = 0.025" or "p < 0.001". */
export function pText(p: number): string {
  const text = formatP(p);
  return text.startsWith("<") ? `p < ${text.slice(1)}` : `p = ${text}`;
}

export function missingFigure(title: string, missing: string): Figure<never> {
  return { title, missing, sample: "", chart: null, columns: [], rows: [], notes: [] };
}

export function textTable(
  title: string,
  sample: string,
  header: readonly string[],
  rows: string[][],
): Figure<never> {
  const columns = header.map((name): FigureColumn => [name, "text"]);
  return {
    title,
    sample,
    chart: null,
    columns,
    rows: rows.map((cells) => ({ cells, behind: null })),
    notes: [],
  };
}

export function intervalColumns(format: FigureColumn[1]): FigureColumn[] {
  return [
    ["95% CI low", format],
    ["95% CI high", format],
  ];
}

/** Puts numbers in the place of whatever is behind the marks and rows, so that the figures can leave a worker. */
export function numbered<Behind>(source: readonly Figure<Behind>[]): { figures: Figure[]; behind: Behind[] } {
  const behind: Behind[] = [];
  const numberOf = (each: Behind): number => behind.push(each) - 1;
  const figures = source.map(({ chart, rows, ...figure }) => ({
    ...figure,
    chart: chart && {
      ...chart,
      marks: chart.marks.map((mark) => ({ ...mark, behind: numberOf(mark.behind) })),
    },
    rows: rows.map((row) => ({ ...row, behind: row.behind === null ? null : numberOf(row.behind) })),
  }));
  return { figures, behind };
}

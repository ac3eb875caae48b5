import Papa from "papaparse";

export type Cell = string | number | null;

/** Text that a spreadsheet would run, after any apostrophes of its own. */
const FORMULA = /^'*\s*[-=+@＝＋－＠]/;
const PLAIN_NUMBER = /^-\d+(\.\d+)?$/;

/** CSV in which null is empty, a formula stays text behind an apostrophe, and a negative number stays a number. */
export function writeCsv(header: readonly string[], rows: readonly (readonly Cell[])[]): string {
  return csvLines([header, ...rows]);
}

/** Some lines of such a file, for one that is written in parts. */
export function csvLines(rows: readonly (readonly Cell[])[]): string {
  const safe = rows.map((row) => row.map((cell) => (typeof cell === "string" ? escapeFormula(cell) : cell)));
  return `${Papa.unparse(safe, { newline: "\n", quotes: needsQuotes })}\n`;
}

/** Takes off the apostrophe that `writeCsv` put on. */
export function unescapeFormula(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell.slice(1)) ? cell.slice(1) : cell;
}

export function escapeFormula(cell: string): string {
  return FORMULA.test(cell) && !PLAIN_NUMBER.test(cell) ? `'${cell}` : cell;
}

/** A spreadsheet set to another separator would start a new cell, and perhaps a formula, at these. */
function needsQuotes(cell: unknown): boolean {
  return typeof cell === "string" && /[;\t]/.test(cell);
}

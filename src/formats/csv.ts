import Papa from "papaparse";

export type Cell = string | number | null;

/** Text that a spreadsheet would run, after any apostrophes of its own. */
const FORMULA = /^'*\s*[-=+@＝＋－＠]/;
/** Text that needs no quotation marks and no apostrophe, as nearly all does. */
const PLAIN_TEXT = /^(?:\w(?:[\w .:/?()-]*[\w.?)])?)?$/;
const PLAIN_NUMBER = /^-\d+(\.\d+)?$/;

/** CSV in which null is empty, a formula stays text behind an apostrophe, and a negative number stays a number. */
export function writeCsv(header: readonly string[], rows: readonly (readonly Cell[])[]): string {
  return csvLines([header, ...rows]);
}

/** Some lines of such a file, for one that is written in parts. */
export function csvLines(rows: readonly (readonly Cell[])[]): string {
  let lines = "";
  for (const row of rows) {
    for (let column = 0; column < row.length; column++)
      lines += (column > 0 ? "," : "") + csvCell(row[column] ?? "");
    lines += "\n";
  }
  return lines;
}

function csvCell(cell: string | number): string {
  if (typeof cell === "number" || PLAIN_TEXT.test(cell)) return String(cell);
  return Papa.unparse([[escapeFormula(cell)]], { quotes: needsQuotes });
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

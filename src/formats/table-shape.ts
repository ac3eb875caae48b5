import { max } from "d3-array";
import type { Row } from "./delimited-rows";

/** Every cell is trimmed text, so leading zeros stay. Every row is as wide as the header. */
export interface ShapedTable {
  header: string[];
  rows: Row[];
  /** Lines that are not data: a title above the header, the header repeated, a row of totals. */
  skipped: Row[];
}

/**
 * Which row is the header. By default, the first that is not a title. A function picks the first row near the top
 * that it accepts. Where it accepts none, or with "none", the header's cells are empty and every row is data.
 */
export type HeaderRule = "none" | ((cells: string[]) => boolean);

/** How far down a header is looked for. */
export const TOP_ROWS = 40;

export function shapeTable(everyRow: Row[], headerRule?: HeaderRule): ShapedTable {
  const all = everyRow.filter(({ cells }) => !/^(```\w*|sep=.?)$/i.test(cells[0] ?? ""));
  if (all.length === 0) throw new Error("The table is empty.");
  const headerAt = findHeader(all.slice(0, TOP_ROWS), headerRule);
  const headerRow = all[headerAt];
  const skipped = all.slice(0, Math.max(0, headerAt));
  const rows: Row[] = [];
  for (let index = headerAt + 1; index < all.length; index++) {
    const row = all[index] as Row;
    const isRepeatedHeader = headerRow?.cells.every((cell, column) => cell === row.cells[column]);
    const isTotal = index === all.length - 1 && isTotalRow(row.cells);
    (isRepeatedHeader || isTotal ? skipped : rows).push(row);
  }

  const header = [...(headerRow?.cells ?? [])];
  const tooWide = headerRow && rows.find((row) => usedWidth(row.cells) > header.length);
  if (tooWide) {
    throw new Error(
      `Line ${tooWide.line} has ${usedWidth(tooWide.cells)} cells, but the header on line ${headerRow.line} has ` +
        `${header.length}. Name every column, and put quotation marks around a value that holds the separator.`,
    );
  }
  const width = Math.max(usedWidth(header), max(rows, (row) => usedWidth(row.cells)) ?? 0);
  resize(header, width);
  for (const row of rows) resize(row.cells, width);
  return { header, rows, skipped };
}

export function isTotalRow(cells: readonly string[]): boolean {
  return /^((grand )?totals?|sum):?$/i.test(cells.find(Boolean) ?? "");
}

/** The header's index, or -1 where there is none. */
function findHeader(top: Row[], rule: HeaderRule | undefined): number {
  if (rule === "none") return -1;
  if (rule) return top.findIndex((row) => rule(row.cells));
  return Math.max(
    0,
    top.findIndex((row, index) => !isAboveHeader(row, top.slice(index + 1))),
  );
}

/** A title, a line of export details or a row of group names: much emptier than a header further down. */
function isAboveHeader(row: Row, below: Row[]): boolean {
  if (/^#\s/.test(row.cells[0] ?? "")) return true;
  const widest = max(below, filledCount) ?? 0;
  // R and pandas leave the name of the first column empty.
  const named = filledCount(row) + (row.cells[0] === "" && row.cells.slice(1, widest).every(Boolean) ? 1 : 0);
  if (named >= widest || named > Math.max(2, Math.ceil(widest / 2))) return false;
  const fuller = below.findIndex((later) => filledCount(later) > named);
  return named === 1 || !isData(below[fuller] as Row, below.slice(fuller + 1));
}

/** A header holds no number, and no word that comes again in its own column. */
function isData(row: Row, below: Row[]): boolean {
  return row.cells.some(
    (cell, column) =>
      cell !== "" && (/^[-+]?[\d.,:]+$/.test(cell) || below.some(({ cells }) => cells[column] === cell)),
  );
}

function filledCount(row: Row): number {
  return row.cells.filter(Boolean).length;
}

function usedWidth(cells: string[]): number {
  return cells.findLastIndex(Boolean) + 1;
}

function resize(cells: string[], width: number): void {
  if (cells.length > width) cells.length = width;
  while (cells.length < width) cells.push("");
}

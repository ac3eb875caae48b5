import { max } from "d3-array";
import type { Row } from "./delimited-rows";
import { findSubheader } from "./subheader";

export interface TableShape {
  header: string[];
  /** By column, from a row of units under the header. */
  units?: string[];
  /** Lines that are not data: a title above the header, units or labels under it, the header repeated, rows of totals. */
  skipped: Row[];
}

/**
 * Which row is the header. By default, the first that is not a title. A function picks the first row near the top
 * that it accepts. Where it accepts none, or with "none", the header's cells are empty and every row is data.
 */
export type HeaderRule = "none" | ((cells: string[]) => boolean);

/** How far down a header is looked for. */
export const TOP_ROWS = 40;
const TOTAL = /^((grand )?totals?|sum):?$/i;
/** Not "Max" or "SD", which could be a child. */
const STATISTIC =
  /^(mean|average|median|std\.? ?dev\.?|standard deviation|(cohen.?s )?kappa|(% ?|percent )agreement|agreement ?%):?$/i;

/** Tells a table's data from its other lines, a batch at a time. */
export class TableShaper {
  readonly #headerRow: Row | undefined;
  readonly #units: string[];
  /** The header and the rows under it that describe it, which come again where files have been joined. */
  readonly #headings: Row[];
  readonly #skipped: Row[];
  /** How many rows at the top are yet to be passed over. */
  #above: number;
  #width: number;
  /** Rows of totals or means, for as long as they are the last. */
  #total: Row[] = [];

  /** `first` is the first batch, with twice `TOP_ROWS` rows if the table has them. */
  constructor(first: readonly Row[], headerRule?: HeaderRule) {
    const top = first.slice(0, 2 * TOP_ROWS).filter(isPartOfTable);
    if (top.length === 0) throw new Error("The table is empty.");
    const headerAt = findHeader(top.slice(0, TOP_ROWS), headerRule);
    this.#headerRow = top[headerAt];
    const header = this.#headerRow?.cells;
    const { length, units } = header
      ? findSubheader(header, top.slice(headerAt + 1))
      : { length: 0, units: [] };
    this.#units = units;
    this.#above = headerAt + 1 + length;
    this.#headings = header ? top.slice(headerAt, this.#above) : [];
    this.#skipped = top.slice(0, this.#above).filter((row) => row !== this.#headerRow);
    this.#width = usedWidth(header ?? []);
  }

  /** As far as the batches so far show it. */
  get shape(): TableShape {
    const header = [...(this.#headerRow?.cells ?? [])];
    resize(header, this.#width);
    return { header, units: this.#units, skipped: [...this.#skipped, ...this.#total] };
  }

  /** Give it every batch in order, the first included. The rows come back as wide as the table is so far. */
  dataIn(batch: readonly Row[]): Row[] {
    const rows = this.#total;
    for (const row of batch) {
      if (!isPartOfTable(row) || this.#above-- > 0) continue;
      const isRepeated = this.#headings.some(({ cells }) =>
        cells.every((cell, column) => cell === row.cells[column]),
      );
      (isRepeated ? this.#skipped : rows).push(row);
    }
    this.#total = rows.splice(endOfData(rows));

    const header = this.#headerRow;
    for (const { line, cells } of rows) {
      if (cells.length <= this.#width) continue;
      const used = usedWidth(cells);
      if (header && used > header.cells.length) {
        throw new Error(
          `Line ${line} has ${used} cells, but the header on line ${header.line} has ${header.cells.length}. ` +
            "Name every column, and put quotation marks around a value that holds the separator.",
        );
      }
      this.#width = Math.max(this.#width, used);
    }
    for (const row of rows) resize(row.cells, this.#width);
    return rows;
  }
}

/** A word that starts other rows too, as the code "mean" may, does not make its row one of totals. */
function endOfData(rows: readonly Row[]): number {
  const labelOf = ({ cells }: Row): string | undefined => cells.find(Boolean);
  const isData = (row: Row): boolean =>
    !isTotalRow(row.cells) ||
    (!TOTAL.test(labelOf(row)!) && rows.some((other) => other !== row && labelOf(other) === labelOf(row)));
  return rows.findLastIndex(isData) + 1;
}

/** A code fence or Excel's line that names the separator is not. */
export function isPartOfTable({ cells }: Row): boolean {
  return !/^(```\w*|sep=.?)$/i.test(cells[0] ?? "");
}

/** The first few lines that are not data, in sentences. */
export function skippedNotes({ skipped }: Pick<TableShape, "skipped">): string[] {
  return skipped.slice(0, 8).map(({ line, cells }) => `Skipped line ${line} (“${cells.find(Boolean)}”).`);
}

export function isTotalRow(cells: readonly string[]): boolean {
  const [label = "", ...values] = cells.filter(Boolean);
  return (
    TOTAL.test(label) ||
    (STATISTIC.test(label) &&
      values.length > 0 &&
      values.every((value) => /^[-+−]?[\d.,]+ ?%?$|^#/.test(value)))
  );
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

import { max } from "d3-array";
import { delimitedRows, type Row, type RowBatch } from "./delimited-rows";
import { checkSize, MOST_HELD, TABLE_LIMIT } from "./limits";
import { PackedRows, type Rows } from "./packed-rows";
import { type HeaderRule, type TableShape, TableShaper, TOP_ROWS } from "./table-shape";
import { textChunks } from "./text";
import { readWorkbook, usualSheet } from "./workbook";
import { isZip } from "./zip";

export type { Row };

/** The rows of so little text are packed and thrown away while that is still cheap, which saves a quarter of the time. */
const SMALL_CHUNK_BYTES = 1 << 17;

/** Every cell is trimmed text, so leading zeros stay. Every row is as wide as the header. */
export interface LongTable extends TableShape {
  rows: Rows;
  /** A workbook's sheets, with the one that was read first. Empty for text. */
  sheets: string[];
}

export interface Table extends LongTable {
  rows: Row[];
}

export interface TableOptions {
  header?: HeaderRule;
  delimiter?: string;
  sheet?: string;
  /** For a caller that makes nothing large of each row, and so needs no limit on their number. */
  anyLength?: boolean;
  /** For a caller that reads each batch by itself. Batches are then large, and a byte that is not UTF-8 becomes U+FFFD. */
  isStreamed?: boolean;
  onProgress?: (share: number) => void;
}

/** A file of which only the first rows have been read, header and all. */
export interface OpenedTable {
  top: RowBatch;
  rest: AsyncIterable<RowBatch> | RowBatch[];
  sheets: string[];
}

/** The one reader of tables: CSV, TSV, XLSX or pasted text, as people save and type them. */
export async function readTable(source: Blob | string, options: TableOptions = {}): Promise<Table> {
  return unpacked(await readLongTable(source, options));
}

/** `readTable` with the rows left packed. */
export async function readLongTable(source: Blob | string, options: TableOptions = {}): Promise<LongTable> {
  return finishTable(await openTable(source, options), options);
}

export function unpacked(table: LongTable): Table {
  checkRowCount(table.rows.length, table.header.length);
  return { ...table, rows: [...table.rows] };
}

/** The first half of `readLongTable`, for a caller that must see some rows before it can say which is the header. */
export async function openTable(source: Blob | string, options: TableOptions = {}): Promise<OpenedTable> {
  const file = typeof source === "string" ? new Blob([source]) : source;
  checkSize(file.size, TABLE_LIMIT);
  if (await isZip(file)) {
    const sheets = await readWorkbook(file);
    const sheet = sheets.find(({ name }) => name === options.sheet) ?? usualSheet(sheets);
    return {
      top: { rows: sheet?.rows ?? [], share: 1 },
      rest: [],
      sheets: [...new Set([sheet, ...sheets])].flatMap((each) => each?.name ?? []),
    };
  }
  const rest = delimitedRows(
    file,
    options.delimiter,
    options.isStreamed ? textChunks(file, false) : textChunks(file, true, SMALL_CHUNK_BYTES),
  );
  let top: RowBatch = { rows: [], share: 0 };
  while (top.rows.length < 2 * TOP_ROWS) {
    const { done, value } = await rest.next();
    if (done) break;
    top = { rows: top.rows.concat(value.rows), share: value.share };
  }
  if (!options.anyLength) await checkLength(file, max(top.rows, ({ cells }) => cells.length) ?? 1);
  return { top, rest, sheets: [] };
}

export async function finishTable(opened: OpenedTable, options: TableOptions): Promise<LongTable> {
  const shaper = new TableShaper(opened.top.rows, options.header);
  const rows = new PackedRows();
  for await (const batch of everyBatch(opened)) {
    rows.add(shaper.dataIn(batch.rows));
    options.onProgress?.(batch.share);
  }
  return { ...shaper.shape, rows, sheets: opened.sheets };
}

export async function* everyBatch({ top, rest }: OpenedTable): AsyncGenerator<RowBatch> {
  yield top;
  yield* rest;
}

/** Counting lines is many times quicker than reading them, so a table that would not fit is refused at once. */
async function checkLength(file: Blob, width: number): Promise<void> {
  if (file.size < mostRows(width) * width) return;
  let lines = 0;
  for await (const { text } of textChunks(file)) {
    // Less one for the header, or for the line that the last piece began.
    lines += (text.match(/[^\s,;|"][^\n]*/g)?.length ?? 1) - 1;
    checkRowCount(lines, width);
  }
}

function checkRowCount(count: number, width: number): void {
  if (count <= mostRows(width)) return;
  throw new Error(
    `A table of ${width} columns can have at most ${mostRows(width).toLocaleString("en")} rows, and this one has more. ` +
      "Split it into smaller files.",
  );
}

function mostRows(width: number): number {
  return Math.min(MOST_HELD.rows, Math.floor(MOST_HELD.cells / width));
}

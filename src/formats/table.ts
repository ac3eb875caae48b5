import { max } from "d3-array";
import { delimitedRows, type Row } from "./delimited-rows";
import { checkSize, MOST_HELD, TABLE_LIMIT } from "./limits";
import { type HeaderRule, type ShapedTable, shapeTable } from "./table-shape";
import { textChunks } from "./text";
import { readWorkbook, usualSheet } from "./workbook";
import { isZip } from "./zip";

export type { Row };

export interface Table extends ShapedTable {
  /** A workbook's sheets, with the one that was read first. Empty for text. */
  sheets: string[];
}

export interface TableOptions {
  header?: HeaderRule;
  delimiter?: string;
  sheet?: string;
  onProgress?: (share: number) => void;
}

/** The one reader of tables: CSV, TSV, XLSX or pasted text, as people save and type them. */
export async function readTable(source: Blob | string, options: TableOptions = {}): Promise<Table> {
  const { rows, sheets } = await readRows(source, options);
  return { ...shapeTable(rows, options.header), sheets };
}

/** The first half of `readTable`, for a caller that must see the rows before it can say which is the header. */
export async function readRows(
  source: Blob | string,
  options: TableOptions,
): Promise<Pick<Table, "rows" | "sheets">> {
  const file = typeof source === "string" ? new Blob([source]) : source;
  checkSize(file.size, TABLE_LIMIT);
  if (await isZip(file)) {
    const sheets = await readWorkbook(file);
    const sheet = sheets.find(({ name }) => name === options.sheet) ?? usualSheet(sheets);
    return {
      rows: sheet?.rows ?? [],
      sheets: [...new Set([sheet, ...sheets])].flatMap((each) => each?.name ?? []),
    };
  }
  const batches: Row[][] = [];
  for await (const { rows, share } of delimitedRows(file, options.delimiter)) {
    if (batches.length === 0) await checkLength(file, max(rows, ({ cells }) => cells.length) ?? 1);
    batches.push(rows);
    options.onProgress?.(share);
  }
  return { rows: batches.flat(), sheets: [] };
}

/** Counting lines is many times quicker than reading them, so a table that would not fit is refused at once. */
async function checkLength(file: Blob, width: number): Promise<void> {
  const most = Math.min(MOST_HELD.rows, Math.floor(MOST_HELD.cells / width));
  if (file.size < most * width) return;
  let lines = 0;
  for await (const { text } of textChunks(file)) {
    // Less one for the header, or for the line that the last piece began.
    lines += (text.match(/[^\s,;|"][^\r\n]*/g)?.length ?? 1) - 1;
    if (lines > most) {
      throw new Error(
        `A table of ${width} columns can have at most ${most.toLocaleString("en")} rows, and this one has more. ` +
          "Split it into smaller files.",
      );
    }
  }
}

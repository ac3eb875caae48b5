import { columnName, errorCellText, isSpreadsheetError } from "./error-cells";
import { everyBatch, openTable, type Row, type Table } from "./table";
import { type HeaderRule, TableShaper } from "./table-shape";

export type TableBatch = Pick<Table, "header" | "rows"> & { share: number };

/** `readTable` for a file too large to hold: the same table, a batch at a time. A workbook is one batch. */
export async function* tableBatches(file: Blob, headerRule?: HeaderRule): AsyncGenerator<TableBatch> {
  // Real logs, DataShop's among them, have stray bytes in what students typed. Those columns are never read.
  const opened = await openTable(file, { anyLength: true, isStreamed: true });
  const shaper = new TableShaper(opened.top.rows, headerRule);
  for await (const batch of everyBatch(opened)) {
    const rows = shaper.dataIn(batch.rows);
    yield { header: shaper.shape.header, rows, share: batch.share };
  }
}

/** The header and the first megabyte or so of rows. */
export async function tableTop(file: Blob, headerRule?: HeaderRule): Promise<TableBatch> {
  const { value } = await tableBatches(file, headerRule).next();
  const top = value as TableBatch;
  if (top.rows.length === 0) throw new Error("The table has a header but no rows.");
  return top;
}

/** Reads a cell, and names its line and column where that fails. */
export function readCell<Value>(
  header: readonly string[],
  row: Row,
  column: number,
  read: (text: string) => Value,
): Value {
  const text = row.cells[column] ?? "";
  try {
    return read(text);
  } catch (error) {
    if (isSpreadsheetError(text))
      throw new Error(`Line ${row.line}: ${errorCellText(columnName(header, column), text)}`, {
        cause: error,
      });
    const name = header[column] ? `“${header[column]}”` : column + 1;
    throw new Error(`Line ${row.line}, column ${name}: ${(error as Error).message}`, { cause: error });
  }
}

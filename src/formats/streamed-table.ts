import { delimitedRows, type Row } from "./delimited-rows";
import { checkSize, TABLE_LIMIT } from "./limits";
import { readRows, type Table } from "./table";
import { type HeaderRule, shapeTable } from "./table-shape";
import { textChunks } from "./text";
import { isZip } from "./zip";

export type TableBatch = Pick<Table, "header" | "rows"> & { share: number };

/** A table's rows as they are read, header and all. */
export async function* rowBatches(file: Blob, chunks = textChunks(file)): ReturnType<typeof delimitedRows> {
  checkSize(file.size, TABLE_LIMIT);
  if (await isZip(file)) yield { rows: (await readRows(file, {})).rows, share: 1 };
  else yield* delimitedRows(file, undefined, chunks);
}

/** `readTable` for a file too large to hold as rows: the same table, a batch at a time. A workbook is one batch. */
export async function* tableBatches(file: Blob, headerRule?: HeaderRule): AsyncGenerator<TableBatch> {
  // Real logs, DataShop's among them, have stray bytes in what students typed. Those columns are never read.
  const batches = rowBatches(file, textChunks(file, false));
  let headerRow: Row | null | undefined;
  for await (const { rows, share } of batches) {
    if (rows.length === 0) continue;
    const table = headerRow
      ? shapeTable([headerRow, ...rows], () => true)
      : shapeTable(rows, headerRow === null ? "none" : headerRule);
    if (headerRow === undefined)
      headerRow = table.header.some(Boolean)
        ? { line: (table.rows[0]?.line ?? 2) - 1, cells: table.header }
        : null;
    yield { header: table.header, rows: table.rows, share };
  }
  if (headerRow === undefined) throw new Error("The table is empty.");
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
  try {
    return read(row.cells[column] ?? "");
  } catch (error) {
    const name = header[column] ? `“${header[column]}”` : column + 1;
    throw new Error(`Line ${row.line}, column ${name}: ${(error as Error).message}`, { cause: error });
  }
}

import type { DataTable } from "../study/exchange/data-table";
import { writeCsv } from "./csv";

const MOST_SHEET_ROWS = 1_048_575;

export function tableCsv({ columns, rows }: DataTable): string {
  return writeCsv(
    columns.map(({ name }) => name),
    rows,
  );
}

/** A sheet for each table. Every text cell is typed as text, so none can run as a formula. */
export async function writeWorkbook(tables: readonly DataTable[]): Promise<Blob> {
  const tooLong = tables.find(({ rows }) => rows.length > MOST_SHEET_ROWS);
  if (tooLong)
    throw new Error(
      `A sheet holds at most 1,048,575 rows, and “${tooLong.name}” has more. Export CSV instead.`,
    );
  const { default: writeExcelFile } = await import("write-excel-file/universal");
  const sheets = tables.map(({ name, columns, rows }) => ({
    sheet: name,
    stickyRowsCount: 1,
    columns: columns.map((column) => ({ width: Math.max(12, column.name.length + 2) })),
    data: [columns.map((column) => ({ value: column.name, fontWeight: "bold" as const })), ...rows],
  }));
  return writeExcelFile(sheets).toBlob();
}

import type { Table } from "./table";

/** What the spellings of a column's name have in common: "Student ID", "student_id" and "studentid" are one. */
export function columnKey(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}]/gu, "");
}

/** The index of the column with the first of these names that the header has, or -1. */
export function findColumn(header: readonly string[], names: readonly string[]): number {
  const keys = header.map(columnKey);
  return names.map((name) => keys.indexOf(columnKey(name))).find((index) => index >= 0) ?? -1;
}

export function columnCells(table: Pick<Table, "rows">, column: number): string[] {
  return table.rows.map((row) => row.cells[column] ?? "");
}

/** The positions of the columns that have one of these roles. */
export function columnsWith<Role>(roles: readonly Role[], ...wanted: NoInfer<Role>[]): number[] {
  return roles.flatMap((role, column) => (wanted.includes(role) ? column : []));
}

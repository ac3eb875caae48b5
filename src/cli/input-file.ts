import { openAsBlob } from "node:fs";
import { stat } from "node:fs/promises";
import { type LongTable, readLongTable } from "../formats/table";
import { printable } from "./text-table";

/** A command's input, read as it is needed. */
export async function inputFile(path: string): Promise<Blob> {
  const found = await stat(path).catch(() => null);
  if (!found) throw new Error(`There is no file "${path}".`);
  if (!found.isFile()) throw new Error(`"${path}" is not a file.`);
  return openAsBlob(path);
}

/** What to say of a workbook's other sheets. Throws if the one that was asked for is not the one that was read. */
export function sheetNotes([read, ...others]: readonly string[], wanted: string | undefined): string[] {
  if (read !== undefined && wanted !== undefined && wanted !== read)
    throw new Error(
      `The workbook has no sheet “${wanted}” with anything in it. It has ${[read, ...others].join(", ")}.`,
    );
  return others.length > 0 ? [`Read the sheet “${read}”, not ${others.join(", ")}.`] : [];
}

/** A command's table. It says on standard error which sheet of several it read. */
export async function inputTable(
  path: string,
  { sheet, anyLength }: { sheet?: string; anyLength?: boolean },
): Promise<LongTable> {
  const table = await readLongTable(await inputFile(path), { sheet, anyLength });
  printNotes(sheetNotes(table.sheets, sheet));
  return table;
}

export function printNotes(notes: readonly string[]): void {
  for (const note of notes) console.error(`Note: ${printable(note)}`);
}

import { type Row, tidyCell } from "./delimited-rows";
import { TABLE_LIMIT } from "./limits";
import { withShownCells } from "./workbook-cells";
import { readZip } from "./zip";

export interface Sheet {
  name: string;
  rows: Row[];
}

const MOST_NOTE_LINES = 4;
const HOUR_MS = 3_600_000;
const LONGEST_DURATION_MS = 1000 * HOUR_MS;
/** The second is that of workbooks begun in an older Excel for the Mac. */
const DAY_ZEROS = [Date.UTC(1899, 11, 30), Date.UTC(1904, 0, 1)];

/** The sheets of an XLSX workbook that hold anything, with every cell as text. */
export async function readWorkbook(file: Blob): Promise<Sheet[]> {
  const zip = await readZip(file, { limit: TABLE_LIMIT });
  if (!zip.has("xl/workbook.xml")) throw new Error("The file is not a table. Save it as CSV or XLSX.");
  const { default: readExcelFile } = await import("read-excel-file/universal");
  const sheets = await readExcelFile((await withShownCells(zip)) ?? file).catch((error: unknown) => {
    throw new Error("The workbook is damaged. Open it in a spreadsheet and save it again.", { cause: error });
  });
  return sheets
    .map(({ sheet, data }) => ({
      name: sheet,
      rows: data
        .map((values, index) => ({ line: index + 1, cells: values.map((value) => cellText(value)) }))
        .filter((row) => row.cells.some(Boolean)),
    }))
    .filter((sheet) => sheet.rows.length > 0);
}

/** The first sheet, unless it is a few lines of notes in front of a table. A longer single column may be a class list. */
export function usualSheet(sheets: readonly Sheet[]): Sheet | undefined {
  const isNotes = ({ rows }: Sheet): boolean =>
    rows.length <= MOST_NOTE_LINES && rows.every(({ cells }) => cells.filter(Boolean).length === 1);
  return sheets.find((sheet) => !isNotes(sheet)) ?? sheets[0];
}

function cellText(value: unknown): string {
  if (typeof value === "string") return tidyCell(value);
  // A spreadsheet shows 15 digits; the rest is binary noise, as in 0.30000000000000004.
  if (typeof value === "number") return String(Number(value.toPrecision(15)));
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  if (!(value instanceof Date) || Number.isNaN(value.getTime())) return "";
  const [date = "", time = ""] = value.toISOString().slice(0, -1).split("T");
  // A time of day or a duration is stored as a time since the spreadsheet's day zero.
  const sinceMs = DAY_ZEROS.map((zero) => value.getTime() - zero).find(
    (ms) => ms >= 0 && ms < LONGEST_DURATION_MS,
  );
  if (sinceMs !== undefined) return String(Math.floor(sinceMs / HOUR_MS)).padStart(2, "0") + time.slice(2);
  return time === "00:00:00.000" ? date : `${date} ${time}`;
}

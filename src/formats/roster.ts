import { entryError, type RosterEntry } from "../study/classroom/roster-matching";
import { withoutPointZero } from "../study/point-zero";
import { checkErrorCells } from "./error-cells";
import { checkSize, type Limit } from "./limits";
import {
  COLUMN_USES,
  type ColumnUse,
  guessUses,
  identifiesChild,
  isRosterHeader,
  isSecret,
  readConsent,
} from "./roster-columns";
import { readTable, type Table } from "./table";

export interface RosterOptions {
  /** Takes the first row as the header, or as a student. By default a header is known by its words. */
  hasHeader?: boolean;
  sheet?: string;
}

export interface RosterTable extends Table {
  hasHeader: boolean;
  uses: ColumnUse[];
  /** The headings of password and birthdate columns, whose cells go no further than the reader. */
  dropped: string[];
}

const ROSTER_LIMIT: Limit = { what: "a roster", bytes: 20_000_000 };
const MOST_STUDENTS = 10_000;
const LONGEST_CELL = 200;
const LIST_MARKER = /^(\d+[.)]|[-*•])\s+/;
const DATE = /^\d{1,4}[/.-]\d{1,2}[/.-]\d{2,4}\b/;

export async function readRosterTable(
  source: Blob | string,
  options: RosterOptions = {},
): Promise<RosterTable> {
  checkSize(typeof source === "string" ? source.length : source.size, ROSTER_LIMIT);
  const table = await readNamesWhole(source, options);
  if (table.rows.length === 0) throw new Error("The list has a header but no students.");
  if (table.rows.length > MOST_STUDENTS) {
    throw new Error(
      `The list has ${table.rows.length} rows, and a roster can have at most ${MOST_STUDENTS}.`,
    );
  }
  const isKept = table.header.map((heading, column) =>
    heading ? !isSecret(heading) : !table.rows.some(({ cells }) => DATE.test(cells[column] ?? "")),
  );
  const kept = (cells: string[]): string[] => cells.filter((_, column) => isKept[column]);
  const shown = {
    header: kept(table.header),
    rows: table.rows.map((row) => ({ ...row, cells: kept(row.cells) })),
  };
  return {
    ...shown,
    skipped: table.skipped.map((row) => ({ ...row, cells: [] })),
    sheets: table.sheets,
    hasHeader: table.header.some(Boolean),
    uses: guessUses(shown),
    dropped: table.header.flatMap((heading, column) =>
      isKept[column] ? [] : heading || `Column ${column + 1}`,
    ),
  };
}

/** The students of a table whose columns have these uses. `className` stands in where no column gives the class. */
export function rosterEntries(table: Table, uses: readonly ColumnUse[], className: string): RosterEntry[] {
  checkUses(table.header, uses);
  checkErrorCells(table, { facts: uses.flatMap((use, column) => (use === "none" ? [] : column)) });
  if (!uses.includes("className") && !className.trim()) throw new Error("Name the class.");
  return table.rows.map(({ line, cells }) => {
    const text = (use: ColumnUse): string => {
      const cell = withoutPointZero((cells[uses.indexOf(use)] ?? "").replaceAll(/\s+/g, " "));
      if (cell.length <= LONGEST_CELL) return cell;
      throw entryError({ line }, `A cell is longer than ${LONGEST_CELL} characters. Is this a class list?`);
    };
    const names = uses.includes("name") ? [text("name")] : [text("firstName"), text("lastName")];
    const entry = {
      line,
      name: names.join(" ").trim().replace(LIST_MARKER, ""),
      login: text("login"),
      code: text("code"),
      seat: text("seat"),
      className: uses.includes("className") ? text("className") : className.trim(),
      hasConsent: rowConsent(line, cells, uses),
    };
    if (!entry.name && !entry.login && !entry.code)
      throw entryError(entry, "There is no name, login or study code.");
    if (!entry.className) throw entryError(entry, "The class is empty.");
    return entry;
  });
}

/** In a bare list of "Last, First" the comma belongs to the name, though it looks like a separator. */
async function readNamesWhole(source: Blob | string, { hasHeader, sheet }: RosterOptions): Promise<Table> {
  const header = hasHeader === undefined ? isRosterHeader : hasHeader ? undefined : "none";
  const lines = await readTable(source, { sheet, header, delimiter: "\t" }).catch(() => null);
  const [heading = "", second] = lines?.header ?? [];
  const isName = (text: string): boolean => {
    const [, given, ...more] = text.split(",");
    const isPlain = !/[;|]/.test(text) && more.every((part) => /^ (jr|sr|i+v?)\.?$/i.test(part));
    if (given === undefined || !isPlain) return isPlain;
    // Under a heading for names, any one comma. Without one, only a comma as people write it in a name.
    return (
      heading !== "" || (/^ \p{L}[^\d@]*$/u.test(given) && readConsent(given.trim(), "consent") === undefined)
    );
  };
  const isOneColumn = second === undefined && (!/[,;|]/.test(heading) || /^last,\s*first$/i.test(heading));
  const isBareList = lines && isOneColumn && lines.rows.every(({ cells }) => isName(cells[0] ?? ""));
  const hidesHeader =
    hasHeader === undefined && lines?.rows.some(({ cells }) => isRosterHeader((cells[0] ?? "").split(",")));
  return isBareList && !hidesHeader ? lines : readTable(source, { sheet, header });
}

function checkUses(header: readonly string[], uses: readonly ColumnUse[]): void {
  for (const [column, use] of uses.entries()) {
    const heading = header[column] ?? "";
    if (!["none", "consent", "optOut"].includes(use) && uses.indexOf(use) < column) {
      throw new Error(`Two columns are set to “${COLUMN_USES[use]}”. Leave one out.`);
    }
    if (["code", "seat", "className"].includes(use) && identifiesChild(heading)) {
      throw new Error(
        `“${heading}” identifies a child, and “${COLUMN_USES[use]}” goes into bundles and exports. Give it another use.`,
      );
    }
  }
  if (uses.includes("name") && (uses.includes("firstName") || uses.includes("lastName"))) {
    throw new Error("Use either one column for the whole name, or columns for the first and last names.");
  }
  if (!uses.some((use) => ["name", "firstName", "lastName", "login", "code"].includes(use))) {
    throw new Error("Say which column holds the name, the login or the study code.");
  }
}

/** With several columns, such as a parent's consent and the child's assent, every one must allow it. */
function rowConsent(line: number, cells: readonly string[], uses: readonly ColumnUse[]): boolean | null {
  const answers = uses.flatMap((use, column) => {
    if (use !== "consent" && use !== "optOut") return [];
    const answer = readConsent(cells[column] ?? "", use);
    if (answer !== undefined) return answer;
    throw entryError({ line }, `“${cells[column]}” under ${COLUMN_USES[use]} is not clear. Write yes or no.`);
  });
  return answers.length === 0 ? null : answers.every(Boolean);
}

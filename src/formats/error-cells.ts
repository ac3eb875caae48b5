import type { Row } from "./delimited-rows";

/** What a broken formula shows, in any language of Excel (#DIV/0!, #¡REF!, #WERT!, #NV) or in LibreOffice (Err:502). */
const ERROR = /^(#[¡¿]?[\p{Lu}/_]{3,}0?[!?]|#(NV|N\/[BD])|Err:\d{3})$/u;
/** A failed look-up, but also how a spreadsheet says "no value" on purpose. */
const NOT_AVAILABLE = "#N/A";
/** Stands for a formula that a script wrote and that no spreadsheet has worked out. */
export const UNCALCULATED = "#UNCALCULATED!";

export function isSpreadsheetError(text: string): boolean {
  return ERROR.test(text);
}

/** To follow "Line 7: ". */
export function errorCellText(columnName: string, text: string): string {
  return text === UNCALCULATED
    ? `The cell under ${columnName} holds a formula with no result. Open the workbook in a spreadsheet and save it again.`
    : `The cell under ${columnName} holds the spreadsheet error ${text}. Correct its formula, or empty the cell.`;
}

export function columnName(header: readonly string[], column: number): string {
  return header[column] ? `“${header[column]}”` : `column ${column + 1}`;
}

/** By position. One that the table lacks is -1. */
export interface ReadColumns {
  /** Those that say who, which or whether, where #N/A is an error too. */
  facts?: readonly number[];
  /** Those in which #N/A is a missing value. */
  values?: readonly number[];
}

/** Finds broken formulas in the columns that a reader uses. One in any other column does no harm. */
export class ErrorCells {
  readonly #header: readonly string[];
  readonly #facts: readonly number[];
  readonly #columns: readonly number[];
  #firstUnavailable = "";
  #unavailable = 0;

  constructor(header: readonly string[], { facts = [], values = [] }: ReadColumns) {
    this.#header = header;
    this.#facts = facts;
    this.#columns = [...facts, ...values].filter((column) => column >= 0);
  }

  problemIn({ line, cells }: Row): string | null {
    for (const column of this.#columns) {
      const text = cells[column];
      if (!text || (text[0] !== "#" && text[3] !== ":")) continue;
      const name = columnName(this.#header, column);
      if (text === NOT_AVAILABLE && !this.#facts.includes(column)) {
        this.#firstUnavailable ||= `line ${line} under ${name}`;
        this.#unavailable++;
      } else if (text === NOT_AVAILABLE || ERROR.test(text)) return errorCellText(name, text);
    }
    return null;
  }

  check(row: Row): void {
    const problem = this.problemIn(row);
    if (problem) throw new Error(`Line ${row.line}: ${problem}`);
  }

  /** On the rows seen so far. */
  get notes(): string[] {
    const more = this.#unavailable > 1 ? `, and in ${this.#unavailable - 1} more` : "";
    return this.#unavailable > 0
      ? [`${NOT_AVAILABLE} counts as missing, in the cell on ${this.#firstUnavailable}${more}.`]
      : [];
  }
}

/** Throws at the first broken formula in these columns. Returns notes on what counts as missing. */
export function checkErrorCells(
  { header, rows }: { header: readonly string[]; rows: Iterable<Row> },
  columns: ReadColumns,
): string[] {
  const errors = new ErrorCells(header, columns);
  for (const row of rows) errors.check(row);
  return errors.notes;
}

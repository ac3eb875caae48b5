import { greatest, mode } from "d3-array";
import Papa from "papaparse";
import { unescapeFormula } from "./csv";
import { textChunks } from "./text";

export interface Row {
  /** Where the row starts in its file, from 1. */
  line: number;
  cells: string[];
}

export interface RowBatch {
  rows: Row[];
  /** Of the file, read so far. */
  share: number;
}

const DELIMITERS = ["\t", ";", ",", "|"];
/** Text without these, or spaces beside its separators, has no cell that `tidyCell` would change. */
const UNTIDY = /[^\t\n !#-&(-~]/;
const SAMPLE_ROWS = 60;
/** No real cell is this long: past it, a quotation mark has been left open. */
const LONGEST_ROW = 8_000_000;

/** The rows of CSV or TSV text that hold anything, a batch at a time. */
export async function* delimitedRows(
  file: Blob,
  delimiter?: string,
  chunks = textChunks(file),
): AsyncGenerator<RowBatch> {
  let line = 1;
  let rest = "";
  for await (const { text: chunk, share } of chunks) {
    const isLast = share === 1;
    const text = rest + chunk;
    delimiter ??= findDelimiter(text);

    const parsed = new Papa.Parser({ delimiter, newline: "\n" }).parse(text, 0, !isLast) as Papa.ParseResult<
      string[]
    >;
    rest = text.slice(parsed.meta.cursor);
    const badRow = parsed.errors.find(({ row = 0 }) => row < parsed.data.length)?.row;
    const rows: Row[] = [];
    const isTidy = !UNTIDY.test(text) && !hasPadding(text, delimiter);
    const hasQuotes = text.includes('"');
    for (const [index, cells] of parsed.data.entries()) {
      if (index === badRow) throw openQuote(line);
      const tidied = isTidy
        ? cells
        : (hasQuotes ? rejoinSpacedQuotes(cells, delimiter) : cells).map(tidyCell);
      if (tidied.some(Boolean)) rows.push({ line, cells: tidied });
      line += 1;
      if (hasQuotes) for (const cell of cells) if (cell.includes("\n")) line += cell.split("\n").length - 1;
    }
    if (rest.length > LONGEST_ROW) throw openQuote(line);
    yield { rows, share };
  }
}

export function tidyCell(cell: string): string {
  return unescapeFormula((/[^ -~]/.test(cell) ? cell.normalize("NFC").replaceAll("\0", "") : cell).trim());
}

function hasPadding(text: string, delimiter: string): boolean {
  const edges = [...new Set([delimiter, "\n"])].flatMap((edge) => [` ${edge}`, `${edge} `]);
  return (
    /^ | $/.test(text) ||
    [...edges, ...(delimiter === "\t" ? [] : ["\t"])].some((part) => text.includes(part))
  );
}

/** The separator that splits the most rows alike. Papa Parse's own guess is thrown by a title or a decimal comma. */
function findDelimiter(text: string): string {
  const declared = /^"?sep=(.)/i.exec(text)?.[1];
  if (declared) return declared;
  const score = (delimiter: string): number => {
    const rows = Papa.parse<string[]>(text, {
      delimiter,
      preview: SAMPLE_ROWS,
      skipEmptyLines: "greedy",
    }).data;
    const widths = rows.map((row) => row.length).filter((width) => width > 1);
    const fromFirstSplit = rows.length - rows.findIndex((row) => row.length > 1);
    if (widths.length * 2 <= fromFirstSplit) return 0;
    const usual = mode(widths);
    // A quotation mark that is left beside a separator shows that the row was split at the wrong one.
    const misquoted = rows.filter(
      (row) => /[\t;,|]"/.test(row[0] ?? "") && !row[0]?.includes(delimiter),
    ).length;
    return widths.length + widths.filter((width) => width === usual).length - misquoted;
  };
  return greatest(DELIMITERS, score) ?? ",";
}

/** In `a, "b, c"` the space hides the opening quotation mark from a strict parser. */
function rejoinSpacedQuotes(cells: string[], delimiter: string): string[] {
  const start = cells.findIndex((cell) => cell.startsWith(' "'));
  if (start < 0) return cells;
  const length =
    cells.slice(start).findIndex((cell, index) => /"\s*$/.test(index === 0 ? cell.slice(2) : cell)) + 1;
  if (length === 0) return cells;
  const quoted = cells
    .slice(start, start + length)
    .join(delimiter)
    .trim()
    .slice(1, -1);
  if (quoted.replaceAll('""', "").includes('"')) return cells;
  return [
    ...cells.slice(0, start),
    quoted.replaceAll('""', '"'),
    ...rejoinSpacedQuotes(cells.slice(start + length), delimiter),
  ];
}

function openQuote(line: number): Error {
  return new Error(`Line ${line} has a quotation mark that is not closed where its cell ends.`);
}

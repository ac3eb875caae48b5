import { max } from "d3-array";

/** Columns padded to line up: the first to the left, the others to the right. */
export function textTable(rows: readonly (readonly string[])[]): string {
  const safe = rows.map((cells) => cells.map(printable));
  const widths = (safe[0] ?? []).map((_, column) => max(safe, (cells) => cells[column]?.length) ?? 0);
  const padded = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[0] ?? 0) : cell.padStart(widths[column] ?? 0);
  return safe.map((cells) => cells.map(padded).join("  ").trimEnd()).join("\n");
}

/** A file's own text must not move the terminal's cursor. */
export function printable(text: string): string {
  return text.replaceAll(/\p{Cc}+/gu, " ");
}

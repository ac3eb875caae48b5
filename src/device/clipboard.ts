/** Copies rows so that they paste as a table into a word processor, and as tab-separated text anywhere else. */
export function copyTable(rows: readonly (readonly string[])[]): Promise<void> {
  const table = document.createElement("table");
  for (const cells of rows) {
    const row = table.insertRow();
    for (const cell of cells) row.insertCell().textContent = cell;
  }
  const text = rows.map((cells) => cells.map((cell) => cell.replaceAll(/\s+/g, " ")).join("\t")).join("\n");
  return navigator.clipboard.write([
    new ClipboardItem({
      "text/html": new Blob([table.outerHTML], { type: "text/html" }),
      "text/plain": new Blob([text], { type: "text/plain" }),
    }),
  ]);
}

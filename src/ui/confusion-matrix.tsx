import { clsx } from "clsx";
import { sum } from "d3-array";
import type { CSSProperties, ReactNode } from "react";
import styles from "./confusion-matrix.module.css";

interface ConfusionMatrixProps {
  /** Names the table for a screen reader, such as "Affect confusion matrix". */
  label: string;
  /** Whose codes the rows are, and whose the columns: two coders, or "Coded" and "Predicted". */
  rowTitle: string;
  columnTitle: string;
  categories: readonly string[];
  counts: readonly (readonly number[])[];
  /** Makes every cell that holds something a button. */
  onOpen?: (row: number, column: number) => void;
}

/** Agreement runs down the outlined diagonal. A cell is shaded by its share of its row. */
export function ConfusionMatrix(props: ConfusionMatrixProps): ReactNode {
  const { label, rowTitle, columnTitle, categories, counts, onOpen } = props;
  const rowTotals = counts.map((cells) => sum(cells));

  function cell(count: number, row: number, column: number): ReactNode {
    const text = count.toLocaleString("en");
    const style = { "--share": count && Math.sqrt(count / rowTotals[row]!) } as CSSProperties;
    const name = `${rowTitle} ${categories[row]}, ${columnTitle} ${categories[column]}: ${text}`;
    return (
      <td
        key={column}
        className={clsx(styles.cell, row === column && styles.agreeing, count === 0 && styles.empty)}
        style={style}
      >
        {onOpen && count > 0 ? (
          <button type="button" aria-label={name} onClick={() => onOpen(row, column)}>
            {text}
          </button>
        ) : (
          text
        )}
      </td>
    );
  }

  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- a keyboard must be able to scroll it
    <div className={styles.scroller} tabIndex={0} role="group" aria-label={label}>
      <table className={styles.matrix} aria-label={label}>
        <thead>
          <tr>
            <th scope="col" rowSpan={2} className={styles.rowTitle}>
              {rowTitle}
            </th>
            <th scope="colgroup" colSpan={categories.length} className={styles.columnTitle}>
              {columnTitle}
            </th>
            <th scope="col" rowSpan={2}>
              Total
            </th>
          </tr>
          <tr>
            {categories.map((category, column) => (
              <th key={column} scope="col">
                {category}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {counts.map((cells, row) => (
            <tr key={row}>
              <th scope="row">{categories[row]}</th>
              {cells.map((count, column) => cell(count, row, column))}
              <td>{rowTotals[row]!.toLocaleString("en")}</td>
            </tr>
          ))}
          <tr>
            <th scope="row">Total</th>
            {categories.map((_, column) => (
              <td key={column}>{sum(counts, (cells) => cells[column]).toLocaleString("en")}</td>
            ))}
            <td>{sum(rowTotals).toLocaleString("en")}</td>
          </tr>
        </tbody>
      </table>
    </div>
  );
}

import { clsx } from "clsx";
import type { Key, ReactNode } from "react";
import styles from "./table.module.css";

export interface Column<Item> {
  header: string;
  cell: (item: Item, index: number) => ReactNode;
  /** For numbers and buttons. */
  alignEnd?: boolean;
}

interface TableProps<Item> {
  label: string;
  columns: readonly Column<Item>[];
  rows: readonly Item[];
  rowKey?: (item: Item) => Key;
  /** On a phone each row becomes a block of labelled cells, for a table whose last columns must not scroll away. */
  stacks?: boolean;
}

/** Draws every row, so it is for up to a few hundred. */
export function Table<Item>({ label, columns, rows, rowKey, stacks }: TableProps<Item>): ReactNode {
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- a keyboard must be able to scroll it
    <div className={styles.scroller} tabIndex={0} role="group" aria-label={label}>
      <table className={clsx(styles.table, stacks && styles.stacks)} aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ header, alignEnd }, index) => (
              <th key={index} scope="col" className={clsx(alignEnd && styles.end)}>
                {header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((item, row) => (
            <tr key={rowKey?.(item) ?? row}>
              {columns.map(({ header, cell, alignEnd }, index) => (
                <td key={index} data-header={header} className={clsx(alignEnd && styles.end)}>
                  {cell(item, row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

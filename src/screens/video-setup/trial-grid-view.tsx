import { useVirtualizer } from "@tanstack/react-virtual";
import { clsx } from "clsx";
import { max, range } from "d3-array";
import {
  type CSSProperties,
  type KeyboardEvent,
  memo,
  type MouseEvent,
  type ReactNode,
  useId,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import { type GridRow, statusAt, type TrialGrid } from "../../study/video/trial-grid";
import { STATUS_NAMES, StatusMark } from "./status-mark";
import styles from "./trial-grid.module.css";

const CODE_WIDTH = 120;
const LETTER_WIDTH = 7;
const MAX_COLUMN_WIDTH = 160;
const STEPS = new Map([
  ["ArrowUp", [-1, 0]],
  ["ArrowDown", [1, 0]],
  ["ArrowLeft", [0, -1]],
  ["ArrowRight", [0, 1]],
  ["PageUp", [-10, 0]],
  ["PageDown", [10, 0]],
  ["Home", [0, -Infinity]],
  ["End", [0, Infinity]],
]);

interface TrialGridViewProps {
  grid: TrialGrid;
  rows: GridRow[];
  /** With a null trial, the participant. */
  onOpen: (participant: string, trial: string | null) => void;
}

/** Draws only the cells in view. The grid is one tab stop, and column -1 is the participant's own cell. */
export function TrialGridView({ grid, rows, onOpen }: TrialGridViewProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const activeId = useId();
  const [active, setActive] = useState({ row: 0, column: -1 });
  const height = matchMedia("(pointer: coarse)").matches ? 56 : 30;
  const longest = useMemo(() => max(grid.columns, ({ name }) => name.length) ?? 0, [grid]);
  const width = Math.min(MAX_COLUMN_WIDTH, Math.max(height, longest * LETTER_WIDTH + 10));
  const common = { getScrollElement: () => scroller.current, overscan: 4 };
  // oxlint-disable-next-line react/incompatible-library -- only plain numbers from it reach the memoised rows
  const down = useVirtualizer({
    ...common,
    count: rows.length,
    estimateSize: () => height,
    paddingStart: height,
    scrollPaddingStart: height,
  });
  const across = useVirtualizer({
    ...common,
    horizontal: true,
    count: grid.columns.length,
    estimateSize: () => width,
    paddingStart: CODE_WIDTH,
    scrollPaddingStart: CODE_WIDTH,
  });
  // The virtualiser keeps its measurements until it is told that they have changed.
  useLayoutEffect(() => across.measure(), [across, width]);
  const columns = across.getVirtualItems();
  const span = { first: columns[0]?.index ?? 0, count: columns.length, width };
  const shownRows = down.getVirtualItems();
  const isActiveDrawn =
    shownRows.some(({ index }) => index === active.row) &&
    (active.column < 0 || columns.some(({ index }) => index === active.column));

  const open = ({ row, column }: typeof active): void => {
    const participant = rows[row];
    setActive({ row, column });
    if (participant && (column < 0 || statusAt(grid, participant, column)))
      onOpen(participant.id, grid.columns[column]?.name ?? null);
  };
  const press = (event: KeyboardEvent): void => {
    const [byRows, byColumns = 0] = STEPS.get(event.key) ?? [];
    if (byRows === undefined && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (byRows === undefined) return open(active);
    const row = Math.max(0, Math.min(rows.length - 1, active.row + byRows));
    const column = Math.max(-1, Math.min(grid.columns.length - 1, active.column + byColumns));
    setActive({ row, column });
    down.scrollToIndex(row);
    across.scrollToIndex(Math.max(0, column));
  };
  const click = ({ target }: MouseEvent): void => {
    const cell = (target as Element).closest(`.${styles.line} > [aria-colindex]:not([role=columnheader])`);
    if (cell)
      open({ row: Number(cell.parentElement?.ariaRowIndex) - 2, column: Number(cell.ariaColIndex) - 2 });
  };

  return (
    <div
      ref={scroller}
      role="grid"
      aria-label="Trials by participant"
      aria-rowcount={rows.length + 1}
      aria-colcount={grid.columns.length + 1}
      aria-activedescendant={isActiveDrawn ? activeId : undefined}
      tabIndex={0}
      className={styles.grid}
      style={
        {
          "--cell-height": `${height}px`,
          "--cell-width": `${width}px`,
          "--code-width": `${CODE_WIDTH}px`,
        } as CSSProperties
      }
      onKeyDown={press}
      onClick={click}
    >
      <div
        role="rowgroup"
        className={styles.sheet}
        style={{ height: down.getTotalSize(), width: across.getTotalSize() }}
      >
        <div role="row" aria-rowindex={1} className={clsx(styles.line, styles.head)}>
          <div
            role="columnheader"
            aria-colindex={1}
            className={styles.code}
            style={{ marginRight: span.first * width }}
          >
            Participant
          </div>
          {columns.map(({ index }) => (
            <div
              key={index}
              role="columnheader"
              aria-colindex={index + 2}
              className={styles.name}
              title={grid.columns[index]?.name}
            >
              {grid.columns[index]?.name}
            </div>
          ))}
        </div>
        {shownRows.map(({ index, start }) => (
          <Line
            key={index}
            grid={grid}
            row={rows[index] as GridRow}
            index={index}
            top={start}
            {...span}
            activeColumn={index === active.row ? active.column : null}
            activeId={activeId}
          />
        ))}
      </div>
    </div>
  );
}

const Line = memo(function Line(props: {
  grid: TrialGrid;
  row: GridRow;
  index: number;
  top: number;
  first: number;
  count: number;
  width: number;
  activeColumn: number | null;
  activeId: string;
}): ReactNode {
  const { grid, row, first, count } = props;
  const idAt = (column: number): string | undefined =>
    column === props.activeColumn ? props.activeId : undefined;
  return (
    <div role="row" aria-rowindex={props.index + 2} className={styles.line} style={{ top: props.top }}>
      <div
        role="rowheader"
        aria-colindex={1}
        id={idAt(-1)}
        className={styles.code}
        style={{ marginRight: first * props.width }}
      >
        {row.code}
      </div>
      {range(first, first + count).map((column) => {
        const status = statusAt(grid, row, column);
        const label = `${row.code}, trial ${grid.columns[column]?.name}: ${status ? STATUS_NAMES[status] : "None"}`;
        return (
          <div
            key={column}
            role="gridcell"
            aria-colindex={column + 2}
            id={idAt(column)}
            title={label}
            className={styles.cell}
          >
            {status && <StatusMark status={status} />}
          </div>
        );
      })}
    </div>
  );
});

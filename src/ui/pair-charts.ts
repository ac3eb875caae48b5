import type { PlotOptions } from "@observablehq/plot";
import { max } from "d3-array";
import type { ChartMark } from "./chart";
import {
  clickable,
  type Drawing,
  FONT_PX,
  LINE_PX,
  rowLabels,
  shortened,
  widthOf,
  withValues,
} from "./chart-parts";

// Charts of pairs: a row with a column, or one state with the next. Places are in pixels.

const PIXELS = { x: { type: "identity", axis: null }, y: { type: "identity", axis: null } } as const;
/** Any darker, and the text on it would be hard to read. */
const DEEPEST_SHADE = 0.5;
const BEND_DEGREES = 20;

export function heat(drawing: Drawing): PlotOptions {
  const { Plot, chart, width, palette } = drawing;
  const rowPx = chart.rows.length > 10 ? 28 : 38;
  const { marginLeft } = rowLabels(drawing, () => 0);
  const longestWord = widthOf(chart.series.flatMap((name) => name.split(" ")));
  const isTurned = longestWord > (width - marginLeft) / chart.series.length;
  const cellPx = (width - marginLeft) / chart.series.length;
  const namesPx = isTurned ? Math.min(160, widthOf(chart.series)) : 2 * LINE_PX - 6;
  const top = namesPx + LINE_PX + 10;
  const x = ({ series }: Pick<ChartMark, "series">): number => marginLeft + (series + 0.5) * cellPx;
  const y = ({ row }: Pick<ChartMark, "row">): number => top + (row + 0.5) * rowPx;
  const distance = ({ value }: ChartMark): number => (value ?? 0) - (chart.reference ?? 0);
  const furthest = max(chart.marks, (mark) => Math.abs(distance(mark))) || 1;
  // All the cells or none, as the widest numbers are those that matter most.
  const lettered = widthOf(chart.marks.map(({ text }) => text)) <= cellPx + 2 ? chart.marks : [];
  return {
    ...PIXELS,
    height: top + chart.rows.length * rowPx,
    marginTop: 0,
    marginBottom: 0,
    marginRight: 0,
    marginLeft,
    opacity: { type: "identity" },
    marks: [
      rowLabels(drawing, (row) => y({ row }), rowPx > 30 ? 2 : 1).labels,
      Plot.text([chart.axis], { frameAnchor: "top", dy: 2, fill: palette.muted }),
      Plot.text([chart.rowAxis ?? ""], {
        frameAnchor: "left",
        y: top - 14,
        dx: -10,
        textAnchor: "end",
        fill: palette.muted,
      }),
      Plot.text(chart.series, {
        x: (_, series) => x({ series }),
        y: top - 8,
        text: (name: string) => shortened(name, isTurned ? namesPx : cellPx * 1.8),
        title: (name: string) => name,
        ...(isTurned
          ? { rotate: -90, textAnchor: "start" }
          : { lineAnchor: "bottom", lineWidth: (cellPx - 8) / FONT_PX }),
      }),
      Plot.rect(chart.marks, {
        x1: (mark) => x(mark) - cellPx / 2,
        x2: (mark) => x(mark) + cellPx / 2,
        y1: (mark) => y(mark) - rowPx / 2,
        y2: (mark) => y(mark) + rowPx / 2,
        inset: 1,
        r: 3,
        fill: (mark) => (mark.value === null ? palette.empty : palette.series(distance(mark) < 0 ? 1 : 0)),
        fillOpacity: (mark) =>
          mark.value === null ? 0.6 : 0.05 + (DEEPEST_SHADE * Math.abs(distance(mark))) / furthest,
        ...clickable(chart.marks),
      }),
      Plot.text(lettered, { x, y, text: "text", pointerEvents: "none" }),
    ],
  };
}

/** States on a ring. A mark from a state to itself is written under the state's name. */
export function diagram({ Plot, chart, width, palette }: Drawing): PlotOptions {
  const height = 400;
  const ring = chart.rows.map((name, index) => {
    const angle = (2 * Math.PI * index) / chart.rows.length;
    return {
      name,
      right: Math.sin(angle),
      down: -Math.cos(angle),
      isBeside: Math.abs(Math.sin(angle)) > 0.3,
    };
  });
  const sideNames = ring.flatMap(({ name, isBeside }) => (isBeside ? name : []));
  const namePx = Math.min(150, width / 4, widthOf([...sideNames, "stays 50%"]));
  const widest = Math.max(0.5, ...ring.map(({ right }) => right));
  const [radiusX, radiusY] = [Math.min(230, (width / 2 - namePx - 18) / widest), height / 2 - 56];
  const nodes = ring.map((node) => ({
    ...node,
    x: width / 2 + radiusX * node.right,
    y: height / 2 + radiusY * node.down,
  }));
  const steps = withValues(chart.marks).filter(({ row, series }) => row !== series);
  const thickest = max(steps, ({ value }) => value) ?? 1;
  const bulge = Math.tan((BEND_DEGREES * Math.PI) / 360) / 2;
  const middle = ({ row, series }: ChartMark): [number, number] => {
    const [from, to] = [nodes[row]!, nodes[series]!];
    return [(from.x + to.x) / 2 + bulge * (to.y - from.y), (from.y + to.y) / 2 - bulge * (to.x - from.x)];
  };
  const names = nodes.map(({ name, x, y, right, down, isBeside }, index) => {
    const stays = chart.marks.filter(({ row, series }) => row === index && series === index);
    const at = {
      x: x + (isBeside ? 18 * Math.sign(right) : 0),
      y: y + (isBeside ? 0 : 32 * Math.sign(down)),
      textAnchor: isBeside ? (right > 0 ? "start" : "end") : "middle",
    } as const;
    return [
      Plot.text([shortened(name, isBeside ? namePx : width / 2)], { ...at, dy: -8, fontWeight: 600 }),
      Plot.text(stays, { ...at, dy: 8, text: "text", fill: palette.muted, ...clickable(stays) }),
    ];
  });
  return {
    ...PIXELS,
    height,
    margin: 0,
    marks: [
      Plot.arrow(steps, {
        x1: ({ row }) => nodes[row]!.x,
        y1: ({ row }) => nodes[row]!.y,
        x2: ({ series }) => nodes[series]!.x,
        y2: ({ series }) => nodes[series]!.y,
        bend: BEND_DEGREES,
        inset: 18,
        headLength: 5,
        stroke: ({ row }) => palette.series(row),
        strokeOpacity: 0.8,
        strokeWidth: ({ value }) => 1.5 + (4 * value) / thickest,
        ...clickable(steps),
      }),
      Plot.dot(nodes, { x: "x", y: "y", r: 10, fill: (_, index) => palette.series(index) }),
      Plot.text(steps, {
        x: (mark) => middle(mark)[0],
        y: (mark) => middle(mark)[1],
        text: "text",
        fill: palette.text,
        stroke: palette.surface,
        strokeWidth: 5,
        ...clickable(steps),
      }),
      names,
    ],
  };
}

import type { PlotOptions } from "@observablehq/plot";
import { extent, group, max, range } from "d3-array";
import type { ChartMark } from "./chart";
import {
  clickable,
  type Drawing,
  legend,
  LINE_PX,
  rowHeadings,
  rowLabels,
  shortened,
  symbolOf,
  valueScale,
  widthOf,
  withValues,
} from "./chart-parts";

// Charts with a line for each row. Heights are in pixels.

const AXIS_PX = 46;
const MOST_FOR_NAMES = 0.6;
const BOTTOM_AXIS = { labelAnchor: "center", labelOffset: 38 } as const;

/** Bars or dots with their intervals. Each is named in its own text, so colour never has to tell them apart. */
export function barsOrDots(drawing: Drawing): PlotOptions {
  const { Plot, chart, width, palette } = drawing;
  const byRow = group(chart.marks, ({ row }) => row);
  const count = max(byRow.values(), ({ length }) => length) ?? 1;
  const stepPx = count > 1 ? 18 : 20;
  const colour = ({ series }: ChartMark): string => palette.series(series);
  const text = (mark: ChartMark): string =>
    chart.series.length > 0
      ? `${mark.text}  ${shortened(chart.series[mark.series]!, width / 3.5)}`
      : width < 420
        ? mark.text.replace(/ \(.*/, "")
        : mark.text;
  const marginRight = widthOf(chart.marks.map(text)) + 12;
  // Where names at both sides would squeeze the marks, each row's name goes above it.
  const isHeaded = count > 1 && widthOf(chart.rows) + marginRight > MOST_FOR_NAMES * width;
  const headingPx = isHeaded ? LINE_PX : 0;
  const rowPx = headingPx + count * stepPx + 14;
  const y = (mark: ChartMark): number =>
    mark.row * rowPx + headingPx + 7 + (byRow.get(mark.row)!.indexOf(mark) + 0.5) * stepPx;
  const { marginLeft, labels } = isHeaded
    ? rowHeadings(drawing, (row) => row * rowPx + 15)
    : rowLabels(drawing, (row) => (row + 0.5) * rowPx, 2);
  const known = withValues(chart.marks);
  const ranged = known.filter(({ interval }) => interval);
  const base = chart.reference ?? 0;
  const ends = known.flatMap(({ value, interval }) => [interval?.low ?? value, interval?.high ?? value]);
  const [low = 0, high = 1] = extent([base, ...ends]);
  const isDots = chart.kind === "dots";
  const plotPx = width - marginLeft - marginRight;
  const ticks = chart.scale === "log" ? logTicks(low, high, plotPx) : {};
  const beside = isDots
    ? { frameAnchor: "right" as const }
    : { x: (mark: ChartMark) => mark.interval?.high ?? mark.value ?? base };
  return {
    height: chart.rows.length * rowPx + AXIS_PX,
    marginTop: 0,
    marginBottom: AXIS_PX,
    marginLeft,
    marginRight,
    x: { ...valueScale(chart, plotPx), ...BOTTOM_AXIS, ...ticks, domain: [low, high > low ? high : low + 1] },
    y: { type: "identity", axis: null },
    marks: [
      Plot.ruleX([base], { stroke: palette.line }),
      labels,
      count > 2
        ? Plot.ruleY(
            range(1, chart.rows.length).map((row) => row * rowPx),
            { stroke: palette.line, strokeOpacity: 0.3 },
          )
        : null,
      isDots
        ? null
        : Plot.rect(known, {
            x1: base,
            x2: "value",
            y1: (mark) => y(mark) - stepPx / 2 + 2,
            y2: (mark) => y(mark) + stepPx / 2 - 2,
            fill: colour,
            fillOpacity: 0.75,
            ...clickable(known),
          }),
      Plot.ruleY(ranged, {
        y,
        x1: (mark) => mark.interval.low,
        x2: (mark) => mark.interval.high,
        stroke: isDots ? colour : palette.text,
        strokeWidth: isDots ? 2 : 1.25,
        ...clickable(ranged),
      }),
      isDots ? Plot.dot(known, { x: "value", y, r: 5, fill: colour, ...clickable(known) }) : null,
      Plot.text(chart.marks, {
        ...beside,
        y,
        text,
        dx: 9,
        textAnchor: "start",
        fill: ({ value }) => (value === null ? palette.muted : palette.text),
        ...clickable(chart.marks),
      }),
    ],
  };
}

/** Each observation as a symbol at its time. */
export function strip(drawing: Drawing): PlotOptions {
  const { Plot, chart, width, palette } = drawing;
  const rowPx = 19;
  const { top, key } = legend(drawing, rowLabels(drawing, () => 0).marginLeft);
  const heightOf = (row: number): number => top + (row + 0.5) * rowPx;
  const { marginLeft, labels } = rowLabels(drawing, heightOf);
  return {
    height: top + chart.rows.length * rowPx + AXIS_PX,
    marginTop: top,
    marginBottom: AXIS_PX,
    marginLeft,
    x: { ...valueScale(chart, width - marginLeft), ...BOTTOM_AXIS, inset: 8 },
    y: { type: "identity", axis: null },
    marks: [
      labels,
      key,
      Plot.ruleY(range(chart.rows.length).map(heightOf), { stroke: palette.line, strokeOpacity: 0.2 }),
      Plot.dot(chart.marks, {
        x: "value",
        y: ({ row }) => heightOf(row),
        r: 5.5,
        symbol: ({ series }: ChartMark) => symbolOf(series),
        fill: ({ series }) => palette.series(series),
        ...clickable(chart.marks),
      }),
    ],
  };
}

/** Bubbles whose areas are counts. A mark without a size is the row's mean, drawn under them with its interval. */
export function bubbles(drawing: Drawing): PlotOptions {
  const { Plot, chart, width, palette } = drawing;
  const rowPx = 50;
  const { marginLeft, labels } = rowLabels(drawing, (row) => row * rowPx + 22, 2);
  const counts = chart.marks.filter(({ size }) => size !== undefined);
  const means = chart.marks.filter(({ size, interval }) => size === undefined && interval);
  const under = ({ row }: ChartMark): number => row * rowPx + 41;
  return {
    height: chart.rows.length * rowPx + AXIS_PX,
    marginTop: 0,
    marginBottom: AXIS_PX,
    marginLeft,
    x: { ...valueScale(chart, width - marginLeft), ...BOTTOM_AXIS, domain: [0, 1], inset: 16 },
    y: { type: "identity", axis: null },
    r: { domain: [0, max(counts, ({ size }) => size) ?? 1], range: [0, 15] },
    marks: [
      labels,
      Plot.dot(counts, {
        x: "value",
        y: ({ row }) => row * rowPx + 20,
        r: "size",
        fill: palette.series(0),
        fillOpacity: 0.55,
        stroke: palette.series(0),
        strokeWidth: 1,
        ...clickable(counts),
      }),
      Plot.ruleY(means, {
        y: under,
        x1: (mark) => mark.interval.low,
        x2: (mark) => mark.interval.high,
        strokeWidth: 1.5,
      }),
      Plot.dot(means, {
        x: "value",
        y: under,
        r: 3.5,
        symbol: "diamond",
        fill: palette.text,
        ...clickable(means),
      }),
    ],
  };
}

/** Powers of 2 or of 10, whichever fit. */
function logTicks(low: number, high: number, lengthPx: number): { base: number; ticks: number[] } {
  const base = Math.log2(high / low) * 45 <= lengthPx ? 2 : 10;
  const power = (value: number): number => Math.log(value) / Math.log(base);
  const exponents = range(Math.ceil(power(low)), Math.floor(power(high)) + 1);
  return { base, ticks: exponents.map((exponent) => base ** exponent) };
}

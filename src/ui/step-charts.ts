import type { PlotOptions, ScaleOptions } from "@observablehq/plot";
import { max, range } from "d3-array";
import type { ChartMark } from "./chart";
import {
  clickable,
  type Drawing,
  legend,
  shortened,
  symbolOf,
  valueScale,
  widthOf,
  withValues,
} from "./chart-parts";

// Charts whose rows are steps along the bottom.

const PLOT_PX = 240;
const MARGINS = { marginLeft: 64, marginRight: 12, marginBottom: 48 };
const SIDE_AXIS = { labelAnchor: "center", labelOffset: 60, nice: true } as const;

export function lines(drawing: Drawing): PlotOptions {
  const { Plot, chart, palette } = drawing;
  const { top, key } = chart.series.length > 1 ? legend(drawing, MARGINS.marginLeft) : { top: 12, key: [] };
  const known = withValues(chart.marks);
  const ranged = known.filter(({ interval }) => interval);
  // Side by side, so that one series's interval does not hide another's.
  const x = ({ row, series }: ChartMark): number => row + ((series + 0.5) / chart.series.length - 0.5) * 0.36;
  const colour = ({ series }: ChartMark): string => palette.series(series);
  const highest = max(known, ({ value, interval }) => interval?.high ?? value) || 1;
  return {
    ...MARGINS,
    marginTop: top,
    height: top + PLOT_PX + MARGINS.marginBottom,
    x: stepScale(drawing),
    y: { ...valueScale(chart, PLOT_PX * 1.6), ...SIDE_AXIS, domain: [0, highest] },
    marks: [
      key,
      Plot.ruleX(ranged, {
        x,
        y1: (mark) => mark.interval.low,
        y2: (mark) => mark.interval.high,
        stroke: colour,
        strokeOpacity: 0.55,
        strokeWidth: 1.25,
      }),
      Plot.line(chart.marks, { x, y: "value", z: "series", stroke: colour, strokeWidth: 1.75 }),
      Plot.dot(known, {
        x,
        y: "value",
        r: 4.5,
        symbol: ({ series }: ChartMark) => symbolOf(series),
        fill: colour,
        ...clickable(known),
      }),
    ],
  };
}

export function columns(drawing: Drawing): PlotOptions {
  const { Plot, chart, palette } = drawing;
  const scale = valueScale(chart, PLOT_PX * 1.6);
  const highest = max(chart.marks, ({ value }) => value) ?? 1;
  return {
    ...MARGINS,
    marginTop: 12,
    height: PLOT_PX + 20,
    x: stepScale(drawing),
    y: { ...scale, ...SIDE_AXIS, ticks: Math.min(5, highest) },
    marks: [
      Plot.rectY(chart.marks, {
        x1: ({ row }) => row - 0.45,
        x2: ({ row }) => row + 0.45,
        y1: 0,
        y2: "value",
        fill: palette.series(0),
        fillOpacity: 0.75,
        ...clickable(chart.marks),
      }),
      Plot.ruleY([0], { stroke: palette.line }),
    ],
  };
}

/** Names as many of the steps as fit. */
function stepScale({ chart, width }: Drawing): ScaleOptions {
  const names = chart.rows.map((name) => shortened(name, 110));
  const stepPx = (width - MARGINS.marginLeft - MARGINS.marginRight) / names.length;
  return {
    type: "linear",
    domain: [-0.5, names.length - 0.5],
    ticks: range(0, names.length, Math.ceil((widthOf(names) + 6) / stepPx)),
    tickFormat: (row: number) => names[row],
    label: chart.rowAxis,
    labelAnchor: "center",
    labelArrow: false,
    labelOffset: 40,
  };
}

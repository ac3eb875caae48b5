import type { Markish, RenderFunction, ScaleOptions, SymbolName } from "@observablehq/plot";
import { max } from "d3-array";
import type { Chart, ChartMark, Palette } from "./chart";
import type { Marks } from "./plot";

export interface Drawing {
  Plot: Marks;
  chart: Chart;
  width: number;
  palette: Palette;
}

export const FONT_PX = 13;
/** A little over the average letter's width, so that a label's room is rarely short. */
const LETTER_PX = 7;
const CAPITAL_EXTRA = 0.4;
export const LINE_PX = 20;

const SYMBOLS: SymbolName[] = ["circle", "square", "triangle", "diamond", "cross", "star", "wye"];

export function symbolOf(series: number): SymbolName {
  return SYMBOLS[series % SYMBOLS.length]!;
}

/** Options that give each drawn mark its hint, and tag it with what a click opens. */
export function clickable(marks: readonly ChartMark[]): { title: string; render: RenderFunction } {
  const render: RenderFunction = (index, scales, values, dimensions, context, next) => {
    const group = next!(index, scales, values, dimensions, context);
    for (const [place, element] of [...(group?.children ?? [])].entries())
      element.setAttribute("data-mark", String(marks[index[place]!]!.behind));
    return group;
  };
  return { title: "hint", render };
}

export function widthOf(texts: readonly string[]): number {
  return (
    (max(texts, (text) => text.length + CAPITAL_EXTRA * (text.match(/[\p{Lu}→%]/gu)?.length ?? 0)) ?? 0) *
    LETTER_PX
  );
}

export function shortened(text: string, widthPx: number): string {
  const letters = Array.from(text);
  const room = Math.max(2, Math.round((letters.length * widthPx) / widthOf([text])));
  return letters.length > room ? `${letters.slice(0, room - 1).join("")}…` : text;
}

/** The rows' names down the left, at heights given in pixels, and the margin that they need. */
export function rowLabels(
  { Plot, chart, width }: Drawing,
  heightOf: (row: number) => number,
  lines = 1,
): { marginLeft: number; labels: Markish } {
  const room = Math.min(widthOf(chart.rows), width * (width < 500 ? 0.34 : 0.42));
  const labels = Plot.text(chart.rows, {
    y: (_, row) => heightOf(row),
    text: (name: string) => shortened(name, room * (lines > 1 && name.includes(" ") ? 1.8 : 1)),
    title: (name: string) => name,
    lineWidth: lines > 1 && widthOf(chart.rows) > room ? (room * 0.85) / FONT_PX : undefined,
    frameAnchor: "left",
    textAnchor: "end",
    dx: -10,
  });
  return { marginLeft: room + 14, labels };
}

/** The rows' names above them, across the whole width. */
export function rowHeadings(
  { Plot, chart, width, palette }: Drawing,
  heightOf: (row: number) => number,
): { marginLeft: number; labels: Markish } {
  const marginLeft = 14;
  const labels = Plot.text(chart.rows, {
    y: (_, row) => heightOf(row),
    text: (name: string) => shortened(name, width * 0.9),
    title: (name: string) => name,
    frameAnchor: "left",
    dx: -marginLeft,
    fontWeight: 600,
    fill: palette.text,
    stroke: palette.surface,
    strokeWidth: 8,
  });
  return { marginLeft, labels };
}

export function valueScale({ axis, scale }: Chart, lengthPx: number): ScaleOptions {
  const tickFormat = (value: number): string =>
    scale === "share" ? `${Number((value * 100).toFixed(1))}%` : value.toLocaleString("en");
  return {
    type: scale === "log" ? "log" : "linear",
    label: axis,
    labelArrow: false,
    grid: true,
    tickFormat,
    ticks: Math.max(2, lengthPx / 80),
  };
}

/** Drawn inside the picture, so that a download has it. `top` is the room that it takes. */
export function legend(
  { Plot, chart, width, palette }: Drawing,
  marginLeft: number,
): { top: number; key: Markish[] } {
  let [left, line] = [0, 0];
  const places = chart.series.map((name) => {
    const text = shortened(name, width - 30);
    const needed = widthOf([text]) + 30;
    if (left > 0 && left + needed > width) [left, line] = [0, line + 1];
    left += needed;
    return { text, left: left - needed, line };
  });
  const top = (line + 1) * LINE_PX + 14;
  const key = places.flatMap((place, series) => {
    const at = { frameAnchor: "top-left", dy: 10 + place.line * LINE_PX - top } as const;
    const dx = place.left - marginLeft + 7;
    return [
      Plot.dot([0], { ...at, dx, r: 5, symbol: symbolOf(series), fill: palette.series(series) }),
      Plot.text([place.text], { ...at, dx: dx + 11, lineAnchor: "middle" }),
    ];
  });
  return { top, key };
}

export function withValues(marks: readonly ChartMark[]): (ChartMark & { value: number })[] {
  return marks.filter((mark): mark is ChartMark & { value: number } => mark.value !== null);
}

/** A chart as plain data, so that a worker can make it, and screen and paper draw the same one. */
export interface Chart<Behind = number> {
  /**
   * What a mark's `row`, `series` and `value` are in each:
   * bars, dots: a line of the chart, a group within it, a length or place;
   * lines, columns: a step along the bottom, a line, a height;
   * heat: a row, a column, a shade; diagram: from, to, a thickness;
   * strip: a line, a code, a time; bubbles: a line, none, a place.
   */
  kind: "bars" | "dots" | "lines" | "columns" | "heat" | "diagram" | "strip" | "bubbles";
  rows: string[];
  series: string[];
  marks: ChartMark<Behind>[];
  /** The names of the values' axis and of the rows' axis. In a heat map, of its columns and its rows. */
  axis: string;
  rowAxis?: string;
  scale: "share" | "linear" | "log";
  /** The value that means no effect. */
  reference?: number;
}

export interface ChartMark<Behind = number> {
  row: number;
  series: number;
  /** Null where there is too little data: only the text is drawn. */
  value: number | null;
  interval?: { low: number; high: number } | null;
  /** Of a bubble. */
  size?: number;
  /** Drawn with the mark. */
  text: string;
  /** Says all of it, on hovering and to a screen reader. */
  hint: string;
  /** What a click opens. */
  behind: Behind;
}

const TOKENS = {
  text: "--text",
  muted: "--text-muted",
  line: "--line-strong",
  surface: "--surface",
  empty: "--sunken",
};
const SERIES_TOKENS = ["--accent", ...[2, 3, 4, 5, 6, 7, 8].map((number) => `--series-${number}`)];

export type Palette = Record<keyof typeof TOKENS, string> & { series: (index: number) => string };

/** Follows the theme. */
export const SCREEN_PALETTE: Palette = paletteOf((token) => `var(${token})`);

/** The light theme in plain colours, as programs that open an SVG need them. */
export function paperPalette(): Palette {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.dataset.theme = "light";
  const palette = paletteOf((token) => {
    probe.style.color = `var(${token})`;
    return getComputedStyle(probe).color;
  });
  probe.remove();
  return palette;
}

function paletteOf(colourOf: (token: string) => string): Palette {
  const series = SERIES_TOKENS.map(colourOf);
  const named = Object.entries(TOKENS).map(([name, token]) => [name, colourOf(token)]);
  return { ...Object.fromEntries(named), series: (index: number) => series[index % series.length] };
}

import * as Plot from "@observablehq/plot";
import type { Chart, Palette } from "./chart";
import { type Drawing, FONT_PX, LINE_PX } from "./chart-parts";
import { diagram, heat } from "./pair-charts";
import { barsOrDots, bubbles, strip } from "./row-charts";
import { columns, lines } from "./step-charts";

const DRAW: Record<Chart["kind"], (drawing: Drawing) => Plot.PlotOptions> = {
  bars: barsOrDots,
  dots: barsOrDots,
  lines,
  columns,
  heat,
  diagram,
  strip,
  bubbles,
};

const PAPER_WIDTH = 720;
const PADDING = 16;
const PNG_SCALE = 3;
/** Safari draws nothing on a canvas with more pixels. */
const MOST_PIXELS = 16_000_000;

export function chartOptions(chart: Chart, width: number, palette: Palette): Plot.PlotOptions {
  // The marks name their own colours and symbols.
  return { color: { type: "identity" }, ...DRAW[chart.kind]({ Plot, chart, width, palette }) };
}

/** A chart that needs no style sheet. */
export function paperChart(chart: Chart, palette: Palette): SVGSVGElement {
  return onPaper(chartOptions(chart, PAPER_WIDTH, palette), palette);
}

/** A picture that stands alone: on white, under its title and over its captions. */
export function titledChart(
  chart: Chart,
  title: string,
  captions: readonly string[],
  palette: Palette,
): SVGSVGElement {
  const paragraph = (text: string, fontSize: number, options: Plot.TextOptions): SVGSVGElement => {
    const wrapping = {
      frameAnchor: "top-left",
      dy: 6,
      fontSize,
      lineHeight: 1.3,
      lineWidth: (0.88 * PAPER_WIDTH) / fontSize,
    } as const;
    const svg = onPaper({ margin: 0, marks: [Plot.text([text], { ...wrapping, ...options })] }, palette);
    const height = Math.max(1, svg.querySelectorAll("tspan").length) * fontSize * 1.3 + LINE_PX / 2;
    svg.setAttribute("height", String(height));
    svg.removeAttribute("viewBox");
    return svg;
  };
  const parts = [
    paragraph(title, 17, { fontWeight: 600 }),
    paperChart(chart, palette),
    ...captions.map((caption) => paragraph(caption, 12, { fill: palette.muted })),
  ];
  let top = PADDING;
  for (const part of parts) {
    part.setAttribute("x", String(PADDING));
    part.setAttribute("y", String(top));
    top += part.height.baseVal.value;
  }
  const size = { width: PAPER_WIDTH + 2 * PADDING, height: Math.ceil(top + PADDING), margin: 0 };
  const page = onPaper({ ...size, marks: [Plot.frame({ fill: palette.surface })] }, palette);
  page.append(...parts);
  return page;
}

export function svgBlob(svg: SVGSVGElement): Blob {
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
}

export async function pngBlob(svg: SVGSVGElement): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svgBlob(svg));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(PNG_SCALE, Math.sqrt(MOST_PIXELS / (image.width * image.height)));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d")!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

function onPaper(options: Plot.PlotOptions, palette: Palette): SVGSVGElement {
  const svg = Plot.plot({ width: PAPER_WIDTH, ...options }) as SVGSVGElement;
  svg.querySelector("style")?.remove();
  svg.setAttribute("color", palette.text);
  svg.setAttribute("font-family", "Helvetica, Arial, sans-serif");
  svg.setAttribute("font-size", String(FONT_PX));
  return svg;
}

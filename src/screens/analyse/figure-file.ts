import { writeCsv } from "../../formats/csv";
import type { Study } from "../../study/records/study";
import { paperPalette } from "../../ui/chart";
import { pngBlob, svgBlob, titledChart } from "../../ui/chart-drawing";
import { exportName } from "../common/exchange/export-name";
import { type Figure, SIMULATED } from "./figure";

export type FigureFormat = "svg" | "png" | "csv";

export async function figureFile(
  study: Study,
  { figure, basis }: { figure: Figure; basis: string[] },
  format: FigureFormat,
): Promise<File> {
  const { title, sample, chart, columns, rows, notes } = figure;
  const name = exportName(study, title.slice(0, 60).replace("L*", "L star"), format);
  if (format === "csv" || !chart) {
    const header = [...columns.map(([heading]) => heading), ...(study.simulated ? ["Simulated"] : [])];
    const lines = rows.map(({ cells }) => [
      ...cells.map((cell, index) =>
        columns[index]![1] === "text" || typeof cell === "number" ? cell : null,
      ),
      ...(study.simulated ? ["yes"] : []),
    ]);
    return new File([writeCsv(header, lines)], name, { type: "text/csv" });
  }
  const captions = [[...(study.simulated ? [SIMULATED] : []), sample, ...notes].join(" "), basis.join(" ")];
  const svg = titledChart(chart, title, captions, paperPalette());
  const blob = format === "svg" ? svgBlob(svg) : await pngBlob(svg);
  return new File([blob], name, { type: blob.type });
}

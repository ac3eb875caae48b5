import { type MouseEvent, type ReactNode, useCallback } from "react";
import { type Chart, SCREEN_PALETTE } from "./chart";
import { chartOptions } from "./chart-drawing";
import { Plot } from "./plot";

/** More marks than this are better heard as a table. */
const MOST_SPOKEN = 16;

/** Whoever shows one also gives a keyboard its own way to `onOpen`, such as buttons in a table. */
export function ChartView(props: {
  chart: Chart;
  title: string;
  onOpen: (behind: number) => void;
}): ReactNode {
  const { chart, title, onOpen } = props;
  const draw = useCallback(
    (_: unknown, width: number) => chartOptions(chart, width, SCREEN_PALETTE),
    [chart],
  );
  const open = ({ target }: MouseEvent): void => {
    const behind = (target as Element).closest("[data-mark]")?.getAttribute("data-mark");
    if (behind) onOpen(Number(behind));
  };
  const spoken =
    chart.marks.length > MOST_SPOKEN ? ["The table has its values"] : chart.marks.map(({ hint }) => hint);
  return (
    <div role="presentation" onClick={open}>
      <Plot label={`${title}. ${spoken.join("; ")}`} draw={draw} />
    </div>
  );
}

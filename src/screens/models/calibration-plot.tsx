import type { ReactNode } from "react";
import type { Evaluation } from "../../learn/evaluation";
import { Muted, Stack } from "../../ui/layout";
import { Plot } from "../../ui/plot";
import { counted, percent } from "../../ui/wording";

export function CalibrationPlot({
  bins,
  level,
}: {
  bins: Evaluation["calibration"];
  level: string;
}): ReactNode {
  const points = bins.map((bin) => ({ ...bin, coded: bin.positives / bin.trials }));
  const spoken = points.map(
    ({ trials, predicted, coded }) =>
      `${counted(trials, "trial")} predicted at ${percent(predicted)} were ${percent(coded)} ${level}`,
  );
  const axis = { domain: [0, 1], ticks: 5, tickFormat: (share: number) => percent(share), grid: true };
  return (
    <Stack gap={1}>
      <h3>Calibration</h3>
      <Muted>On the diagonal, a probability means what it says. Numbers count the trials.</Muted>
      <Plot
        label={`Calibration: ${spoken.join("; ")}.`}
        draw={(marks) => ({
          height: 260,
          marginTop: 36,
          marginRight: 28,
          marginBottom: 40,
          marginLeft: 48,
          x: { ...axis, label: `Predicted probability of “${level}”` },
          y: { ...axis, label: "Share coded so" },
          marks: [
            marks.line(
              [
                [0, 0],
                [1, 1],
              ],
              { stroke: "var(--line-strong)", strokeDasharray: "4 4" },
            ),
            marks.line(points, {
              x: "predicted",
              y: "coded",
              stroke: "var(--accent)",
              strokeWidth: 2,
              marker: "circle",
            }),
            marks.text(points, { x: "predicted", y: "coded", text: "trials", dy: -12 }),
          ],
        })}
      />
    </Stack>
  );
}

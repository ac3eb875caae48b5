import { min } from "d3-array";
import { type ComponentProps, type ReactNode, useCallback } from "react";
import { meetsCriterion } from "../../stats/criterion";
import type { Stretch } from "../../stats/drift";
import { formatEstimate, valueOrNull } from "../../stats/estimate";
import { Plot } from "../../ui/plot";
import { bootstrapInterval } from "../common/reliability/reliability-table";

interface DriftPlotProps {
  stretches: readonly Stretch[];
  criterion: number;
  /** Whether the stretches' times are dates. Otherwise they are positions in a table. */
  isDated: boolean;
}

export function DriftPlot({ stretches, criterion, isDated }: DriftPlotProps): ReactNode {
  const draw = useCallback<ComponentProps<typeof Plot>["draw"]>(
    (marks, width) => {
      const points = stretches.map(({ kappa }, x) => ({
        x,
        value: valueOrNull(kappa),
        ...bootstrapInterval(kappa),
      }));
      const lowest = Math.min(0, min(points, ({ low, value }) => low ?? value) ?? 0);
      const isCrowded = width / points.length < 56;
      return {
        height: 260,
        marginTop: 28,
        marginBottom: 60,
        x: {
          type: "point",
          label: isDated ? "Start of the stretch" : "Stretch starting at unit",
          ticks: points.map(({ x }) => x).filter((x) => !isCrowded || x % 2 === 0),
          tickFormat: (x: number) => startOf(stretches[x]!, isDated),
        },
        y: { domain: [lowest, 1], label: "Kappa", labelArrow: "none", grid: true, ticks: 5, nice: true },
        color: { type: "identity" },
        marks: [
          marks.ruleY([criterion], { stroke: "var(--text)", strokeDasharray: "2 3" }),
          marks.ruleX(points, {
            x: "x",
            y1: "low",
            y2: "high",
            stroke: "var(--accent)",
            strokeOpacity: 0.35,
            strokeWidth: 6,
          }),
          marks.line(points, { x: "x", y: "value", stroke: "var(--accent)" }),
          marks.dot(points, {
            x: "x",
            y: "value",
            r: 4,
            stroke: "var(--accent)",
            strokeWidth: 2,
            fill: ({ value }) => (meetsCriterion(value, criterion) ? "var(--accent)" : "var(--surface)"),
          }),
        ],
      };
    },
    [stretches, criterion, isDated],
  );
  const values = stretches.map(
    (stretch) => `${formatEstimate(stretch.kappa)} from ${startOf(stretch, isDated)}`,
  );
  return <Plot label={`Kappa over time: ${values.join("; ")}`} draw={draw} />;
}

function startOf({ from }: Stretch, isDated: boolean): string {
  if (!isDated) return from.toLocaleString("en");
  // Undated lessons are filed before 1970.
  if (from < 0) return "Undated";
  const at = new Date(from);
  const day = at.toLocaleDateString(undefined, { day: "numeric", month: "short" });
  return `${day}\n${at.toLocaleTimeString(undefined, { hour: "2-digit", minute: "2-digit", hourCycle: "h23" })}`;
}

import { min } from "d3-array";
import type { ReactNode } from "react";
import type { Report } from "../../learn/detectors/report";
import { Stack } from "../../ui/layout";
import { Plot } from "../../ui/plot";
import { decimal, type Line, withInterval } from "./result-wording";
import styles from "./detectors.module.css";

/** A small plot for each state and for their mean, all on one scale. */
export function AucPlots({ states, lines }: { states: Report["states"]; lines: Line[] }): ReactNode {
  const panels = [
    { title: "Mean of the states", points: lines.map((line) => ({ ...line, ...line.meanAuc })) },
    ...states.map(({ name }, at) => ({
      title: name,
      points: lines.map((line) => ({ ...line, ...line.states[at]!.auc })),
    })),
  ];
  const lowest = min(panels, ({ points }) => min(points, ({ value, interval }) => interval?.low ?? value))!;
  const longestTitle = Math.max(...lines.map(({ title }) => title.length));
  const colour = ({ isBaseline }: Line): string => (isBaseline ? "var(--text-muted)" : "var(--accent)");
  return (
    <div className={longestTitle > 18 ? styles.widePanels : styles.panels}>
      {panels.map(({ title, points }, panel) => (
        <Stack key={panel} gap={1}>
          <h3>{title}</h3>
          <Plot
            label={`AUC for ${title}: ${points.map((point) => `${point.title} ${withInterval(point)}`).join("; ")}.`}
            draw={(marks) => ({
              height: 36 + 24 * points.length,
              marginLeft: 16 + 6.6 * longestTitle,
              marginRight: 44,
              marginTop: 4,
              x: { label: null, domain: [Math.min(0.4, lowest), 1], ticks: 3, grid: true },
              y: { label: null, domain: points.map((point) => point.title), tickSize: 0 },
              marks: [
                marks.ruleX([0.5], { stroke: "var(--line-strong)", strokeDasharray: "4 3" }),
                marks.ruleY(points, {
                  y: "title",
                  x1: ({ interval }) => interval?.low,
                  x2: ({ interval }) => interval?.high,
                  stroke: colour,
                  strokeWidth: 2,
                }),
                marks.dot(points, { y: "title", x: "value", r: 4, fill: colour }),
                marks.text(points, {
                  y: "title",
                  frameAnchor: "right",
                  textAnchor: "start",
                  dx: 8,
                  text: ({ value }) => decimal(value),
                }),
              ],
            })}
          />
        </Stack>
      ))}
    </div>
  );
}

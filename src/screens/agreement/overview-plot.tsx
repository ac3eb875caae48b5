import { min } from "d3-array";
import { type ComponentProps, type ReactNode, useCallback } from "react";
import { formatAgainst, meetsCriterion } from "../../stats/criterion";
import { formatDecimal, valueOrNull } from "../../stats/estimate";
import { Plot } from "../../ui/plot";
import { type ReliabilityRow } from "../common/reliability/reliability-table";

const ROW_HEIGHT = 26;
const LETTER_WIDTH = 7.2;

/** Every code's kappa and interval against the criterion. */
export function OverviewPlot({
  rows,
  criterion,
}: {
  rows: readonly ReliabilityRow[];
  criterion: number;
}): ReactNode {
  const draw = useCallback<ComponentProps<typeof Plot>["draw"]>(
    (marks, width) => {
      const lines = rows.map((row, y) => ({ ...row, y, value: valueOrNull(row.kappa) }));
      const valued = lines.filter(({ value }) => value !== null);
      const lowest = Math.min(0, min(lines, ({ interval, value }) => interval?.low ?? value) ?? 0);
      const longest = Math.max(...rows.map(({ name }) => name.length + 2));
      const marginLeft = Math.min(width * 0.42, longest * LETTER_WIDTH + 20);
      const colour = ({ value }: (typeof lines)[number]): string =>
        meetsCriterion(value ?? 0, criterion) ? "var(--accent)" : "var(--warning)";
      const names = (isCategory: boolean) =>
        marks.text(
          lines.filter((line) => line.isCategory === isCategory),
          {
            y: "y",
            text: "name",
            frameAnchor: "left",
            dx: (isCategory ? 12 : 0) - marginLeft,
            lineWidth: (marginLeft - 16) / 13,
            textOverflow: "ellipsis",
            fontWeight: isCategory ? 400 : 560,
            fill: isCategory ? "var(--text-muted)" : "var(--text)",
          },
        );
      const intervals = (isBootstrap: boolean) =>
        marks.ruleY(
          lines.filter(({ interval }) => interval?.isBootstrap === isBootstrap),
          {
            y: "y",
            x1: (line) => line.interval.low,
            x2: (line) => line.interval.high,
            stroke: colour,
            strokeWidth: 2,
            strokeDasharray: isBootstrap ? undefined : "4 3",
          },
        );
      return {
        height: rows.length * ROW_HEIGHT + 68,
        marginTop: 24,
        marginBottom: 44,
        marginLeft,
        marginRight: 52,
        x: {
          domain: [lowest, 1],
          label: "Kappa",
          labelAnchor: "center",
          labelArrow: "none",
          grid: true,
          ticks: width < 600 ? 3 : 6,
          nice: true,
        },
        y: { type: "point", domain: lines.map(({ y }) => y), axis: null },
        color: { type: "identity" },
        marks: [
          marks.ruleY(lines, { y: "y", stroke: "var(--line)", strokeOpacity: 0.6 }),
          marks.ruleX([criterion], { stroke: "var(--text)", strokeDasharray: "2 3" }),
          marks.text([criterion], {
            x: (x) => x,
            text: (x) => `Criterion ${formatDecimal(x)}`,
            frameAnchor: "top",
            dy: -20,
          }),
          names(false),
          names(true),
          intervals(true),
          intervals(false),
          marks.dot(valued, {
            x: "value",
            y: "y",
            r: 4.5,
            stroke: colour,
            strokeWidth: 2,
            fill: (line) => (meetsCriterion(line.value, criterion) ? colour(line) : "var(--surface)"),
          }),
          marks.text(valued, {
            y: "y",
            text: (line) => formatAgainst(line.kappa, criterion),
            frameAnchor: "right",
            dx: 50,
            fontVariant: "tabular-nums",
          }),
          marks.text(
            lines.filter(({ value }) => value === null),
            {
              y: "y",
              text: (line) =>
                line.variable.n === 0
                  ? "not double-coded"
                  : line.positive?.positives === 0
                    ? "never used"
                    : "undefined",
              frameAnchor: "right",
              dx: 50,
              fill: "var(--text-muted)",
              stroke: "var(--surface)",
              strokeWidth: 6,
            },
          ),
        ],
      };
    },
    [rows, criterion],
  );
  return (
    <Plot
      label="Each code's kappa and 95% interval against the criterion. The table “Every code” has the figures."
      draw={draw}
    />
  );
}

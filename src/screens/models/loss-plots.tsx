import type { ReactNode } from "react";
import type { Stage } from "../../learn/cue-ensemble";
import type { EpochLoss } from "../../learn/training";
import { Columns, Muted, Stack } from "../../ui/layout";
import { Plot } from "../../ui/plot";

interface Curve {
  losses: readonly EpochLoss[];
  /** Known once training has ended. */
  keptEpoch?: number;
}

const LINES = [
  { set: "training", name: "Training", stroke: "var(--accent)", strokeDasharray: undefined },
  { set: "validation", name: "Validation", stroke: "var(--warning)", strokeDasharray: "5 4" },
] as const;

export function LossPlots({ cues, label }: Record<Stage, Curve>): ReactNode {
  return (
    <Columns>
      <LossPlot title="Cues from features" {...cues} />
      <LossPlot title="Label from cues" {...label} />
    </Columns>
  );
}

function LossPlot({ title, losses, keptEpoch }: Curve & { title: string }): ReactNode {
  const last = losses.at(-1);
  const points = losses.map((loss, index) => ({ ...loss, epoch: index + 1 }));
  const lines = LINES.filter(({ set }) => last && last[set] !== null);
  const now = last ? `Training loss ${last.training.toFixed(3)} after epoch ${losses.length}` : "Not started";
  const kept = keptEpoch && keptEpoch < losses.length ? [keptEpoch] : [];
  // Where the lines end close together, their names go on opposite sides.
  const upper = last && (last.validation ?? 0) > last.training ? "validation" : "training";
  return (
    <Stack gap={1}>
      <h3>{title}</h3>
      <Muted>
        {now}.{kept.length > 0 && ` Epoch ${keptEpoch} is kept: it had the lowest validation loss.`}
      </Muted>
      <Plot
        label={`Loss by epoch: ${title}. ${now}.`}
        draw={(marks) => ({
          height: 220,
          marginRight: 72,
          marginTop: 28,
          marginBottom: 36,
          x: { label: "Epoch", domain: [1, Math.max(10, losses.length)], ticks: 5, tickFormat: "d" },
          y: {
            label: "Loss (cross-entropy)",
            grid: true,
            ticks: 4,
            ...(last ? { zero: true, nice: true } : { domain: [0, 1] }),
          },
          marks: [
            marks.ruleY([0], { stroke: "var(--line-strong)" }),
            marks.ruleX(kept, { stroke: "var(--line-strong)" }),
            ...lines.flatMap(({ set, name, ...look }) => [
              marks.lineY(points, { x: "epoch", y: set, strokeWidth: 2, ...look }),
              marks.text(points.slice(-1), {
                x: "epoch",
                y: set,
                text: () => name,
                fill: look.stroke,
                textAnchor: "start",
                dx: 6,
                dy: set === upper ? -16 : -3,
              }),
            ]),
          ],
        })}
      />
    </Stack>
  );
}

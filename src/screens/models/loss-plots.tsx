import { max } from "d3-array";
import type { ReactNode } from "react";
import { type EpochLoss, keptEpoch } from "../../learn/recipes";
import type { Architecture } from "../../study/records/training-run";
import { Columns, Muted, Stack } from "../../ui/layout";
import { Plot } from "../../ui/plot";

interface Curve {
  name: string;
  losses: readonly EpochLoss[];
}

const LINES = [
  { set: "training", name: "Training", stroke: "var(--accent)", strokeDasharray: undefined },
  { set: "validation", name: "Validation", stroke: "var(--warning)", strokeDasharray: "5 4" },
] as const;

/** The stages of a model: how their fits' names begin, and their titles. */
const STAGES: Partial<Record<Architecture, Record<string, string>>> = {
  ensemble: { cues: "Cues from features", label: "Label from cues" },
  contrastive: { contrastive: "Contrastive epochs", label: "Label from features" },
  "cue-mlp": { label: "Label from cues" },
};

export function LossPlots({
  architecture,
  curves,
}: {
  architecture: Architecture;
  curves: readonly Curve[];
}): ReactNode {
  return (
    <Columns>
      {Object.entries(STAGES[architecture] ?? { label: "Label from features" }).map(([stage, title]) => (
        <LossPlot key={stage} title={title} curves={curves.filter(({ name }) => name.startsWith(stage))} />
      ))}
    </Columns>
  );
}

/** A pair of lines for each fold. The latest is bold, and a dot marks each one's best epoch. */
function LossPlot({ title, curves }: { title: string; curves: readonly Curve[] }): ReactNode {
  const points = curves.map(({ name, losses }) =>
    losses.map((loss, index) => ({ ...loss, name, epoch: index + 1 })),
  );
  const last = points.at(-1)?.at(-1);
  const lines = LINES.filter(({ set }) => last && last[set] !== null);
  const fold = curves.length > 1 ? ` of fold ${curves.length}` : "";
  const now = last
    ? `Training loss ${last.training.toFixed(3)} after epoch ${last.epoch}${fold}`
    : "Not started";
  const kept = lines.length > 1 ? points.map((each) => each[keptEpoch(each) - 1]) : [];
  // Where the lines end close together, their names go on opposite sides.
  const upper = last && (last.validation ?? 0) > last.training ? "validation" : "training";
  return (
    <Stack gap={1}>
      <h3>{title}</h3>
      <Plot
        label={`Loss by epoch: ${title}. ${now}.`}
        draw={(marks) => ({
          height: 220,
          marginRight: 72,
          marginTop: 28,
          marginBottom: 36,
          x: {
            label: "Epoch",
            domain: [1, Math.max(10, max(points, ({ length }) => length) ?? 0)],
            ticks: 5,
            tickFormat: "d",
          },
          y: {
            label: "Loss",
            grid: true,
            ticks: 4,
            ...(last ? { zero: true, nice: true } : { domain: [0, 1] }),
          },
          marks: [
            marks.ruleY([0], { stroke: "var(--line-strong)" }),
            ...lines.flatMap(({ set, name, ...look }) => [
              marks.lineY(points.slice(0, -1).flat(), {
                x: "epoch",
                y: set,
                z: "name",
                strokeWidth: 1,
                strokeOpacity: 0.5,
                ...look,
              }),
              marks.lineY(points.at(-1), { x: "epoch", y: set, strokeWidth: 2, ...look }),
              marks.text([last], {
                frameAnchor: "right",
                y: set,
                text: () => name,
                fill: look.stroke,
                textAnchor: "start",
                dx: 6,
                dy: set === upper ? -12 : 2,
              }),
            ]),
            marks.dot(kept, { x: "epoch", y: "validation", fill: "var(--warning)" }),
          ],
        })}
      />
      <Muted>
        {now}.{kept.length > 0 && " A dot marks the epoch that is kept."}
      </Muted>
    </Stack>
  );
}

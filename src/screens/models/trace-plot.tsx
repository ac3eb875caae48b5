import type { ReactNode } from "react";
import type { Trace } from "../../learn/trace";
import type { LearntCodebook } from "../../study/records/model";
import { Muted, Stack } from "../../ui/layout";
import { Plot } from "../../ui/plot";
import { percent } from "../../ui/wording";

interface TracePlotProps {
  codebook: LearntCodebook;
  moments: Trace["moments"];
  /** Where the video is. */
  timeMs: number | null;
}

const LANE = 22;

/** The probability of the highest level through the clip, over a lane for each cue. */
export function TracePlot({ codebook, moments, timeMs }: TracePlotProps): ReactNode {
  const level = codebook.label.levels.at(-1)!.name;
  const points = moments.map((moment) => ({
    seconds: moment.timeMs / 1000,
    probability: moment.levels.at(-1)!,
  }));
  const end = points.at(-1)!;
  const cells = moments.flatMap(({ cues }, at) =>
    cues.map((probability, cue) => ({
      cue,
      probability,
      from: points[at - 1]?.seconds ?? 0,
      to: points[at]!.seconds,
    })),
  );
  const playhead = timeMs === null ? [] : [Math.min(timeMs / 1000, end.seconds)];
  const course = `from ${percent(points[0]!.probability)} to ${percent(end.probability)}`;
  const frame = { marginLeft: 124, marginRight: 16 };
  const x = { domain: [0, end.seconds], label: "Seconds", ticks: 5 };
  return (
    <Stack gap={1}>
      <h3>“{level}” over time</h3>
      <Muted>
        What the model would say had the clip ended at each moment.
        {cells.length > 0 && " A stronger lane is a likelier cue."}
      </Muted>
      <Plot
        label={`Probability of ${level} over time, ${course} at ${end.seconds} s.`}
        draw={(marks) => ({
          ...frame,
          height: 190,
          marginBottom: 36,
          x,
          y: {
            domain: [0, 1],
            label: null,
            ticks: 2,
            grid: true,
            tickFormat: (share: number) => percent(share),
          },
          marks: [
            marks.areaY(points, { x: "seconds", y: "probability", fill: "var(--accent-soft)" }),
            marks.lineY(points, { x: "seconds", y: "probability", stroke: "var(--accent)", strokeWidth: 2 }),
            marks.ruleX(playhead),
          ],
        })}
      />
      {cells.length > 0 && (
        <Plot
          label="Probability of each cue over time. The table of cues gives the last values."
          draw={(marks) => ({
            ...frame,
            height: LANE * codebook.cues.length,
            marginTop: 0,
            marginBottom: 0,
            x: { ...x, axis: null },
            y: {
              type: "band",
              label: null,
              tickSize: 0,
              tickFormat: (cue: number) => codebook.cues[cue]!.name,
            },
            opacity: { domain: [0, 1], range: [0.06, 1] },
            marks: [
              marks.barX(cells, {
                x1: "from",
                x2: "to",
                y: "cue",
                fill: "var(--accent)",
                fillOpacity: "probability",
                shapeRendering: "crispEdges",
              }),
              marks.ruleX(playhead),
            ],
          })}
        />
      )}
    </Stack>
  );
}

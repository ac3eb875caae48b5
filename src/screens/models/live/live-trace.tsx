import type { ReactNode } from "react";
import type { Prediction } from "../../../learn/examples";
import type { LearntCodebook } from "../../../study/records/model";
import { Card } from "../../../ui/layout";
import { type Moment, TRACE_MS } from "./live-run";
import styles from "./live.module.css";

const SECONDS = TRACE_MS / 1000;

/** Drawn by hand, since a plot would be built afresh five times a second on the cores that measure the frames. */
export function LiveTrace({ codebook, moments }: { codebook: LearntCodebook; moments: Moment[] }): ReactNode {
  return (
    <Card
      title={`The last ${SECONDS} seconds`}
      description="Each line runs from 0 to 100%, with a rule at 50%. A gap has no prediction."
    >
      <div className={styles.trace}>
        <Lane
          name={codebook.label.levels.at(-1)!.name}
          moments={moments}
          pick={({ levels }) => levels.at(-1)!}
        />
        {codebook.cues.map(({ id, name }, cue) => (
          <Lane key={id} name={name} moments={moments} pick={({ cues }) => cues[cue]!} />
        ))}
        <div className={styles.axis} aria-hidden>
          <span>{SECONDS} s ago</span>
          <span>{SECONDS / 2} s ago</span>
          <span>Now</span>
        </div>
      </div>
    </Card>
  );
}

interface LaneProps {
  name: string;
  moments: Moment[];
  pick: (prediction: Prediction) => number;
}

function Lane({ name, moments, pick }: LaneProps): ReactNode {
  const startMs = (moments.at(-1)?.timeMs ?? 0) - TRACE_MS;
  const runs: [x: number, y: number][][] = [];
  for (const [at, { timeMs, prediction }] of moments.entries()) {
    if (!prediction) continue;
    if (!moments[at - 1]?.prediction) runs.push([]);
    runs.at(-1)!.push([Math.round(timeMs - startMs), Math.round(1000 * (1 - pick(prediction)))]);
  }
  const lines = runs.map((points) => `M${points.join("L")}`);
  const areas = lines.map((line, run) => `${line}V1000H${runs[run]![0]![0]}Z`);
  return (
    <>
      <span>{name}</span>
      <svg
        viewBox={`0 0 ${TRACE_MS} 1000`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`Probability of ${name} over time`}
      >
        <path className={styles.area} d={areas.join("")} />
        <path className={styles.half} d={`M0,500H${TRACE_MS}`} />
        <path className={styles.line} d={lines.join("")} />
      </svg>
    </>
  );
}

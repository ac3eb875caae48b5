import { extent } from "d3-array";
import { type PointerEvent, type ReactNode, useMemo } from "react";
import { measured } from "../../../features/sequence";
import type { Player } from "../../../media/player";
import type { Sequence } from "../../../study/records/features";
import { usePlayerState } from "../../common/video/player-state";
import styles from "./features.module.css";

interface FeatureTraceProps {
  sequence: Sequence;
  name: string;
  durationMs: number;
  player: Player;
}

/** One measure over time, as wide as the player's timeline, with its value at the playhead. */
export function FeatureTrace({ sequence, name, durationMs, player }: FeatureTraceProps): ReactNode {
  const { line, gaps, zero, low, high } = useMemo(() => tracePaths(sequence, name), [sequence, name]);
  const timeMs = usePlayerState(player, (state) => state.timeMs);
  const step = Math.min(sequence.present.length - 1, Math.round(timeMs / sequence.stepMs));
  const seek = ({ currentTarget, clientX, buttons }: PointerEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    if (buttons === 1) void player.seek(((clientX - left) / width) * durationMs);
  };
  return (
    <li>
      <div className={styles.caption}>
        <span>
          {name} <strong>{sequence.present[step] ? shown(valueAt(sequence, name, step)) : "missing"}</strong>
        </span>
        <span>
          {shown(low)} to {shown(high)}
        </span>
      </div>
      <svg
        viewBox={`0 -0.1 ${durationMs} 1.2`}
        preserveAspectRatio="none"
        aria-hidden
        onPointerDown={seek}
        onPointerMove={seek}
      >
        <path className={styles.gaps} d={gaps} />
        <path className={styles.zero} d={`M0 ${zero}H${durationMs}`} />
        <path className={styles.line} d={line} />
        <path className={styles.now} d={`M${timeMs} -1V2`} />
      </svg>
    </li>
  );
}

/** In milliseconds across, and from 0 at the top to 1 at the bottom. */
function tracePaths(sequence: Sequence, name: string) {
  const { present, stepMs } = sequence;
  const [low = 0, high = 0] = extent([0, ...measured(sequence, name)]);
  const y = (value: number): number => 1 - (value - low) / (high - low || 1);
  let [line, gaps] = ["", ""];
  for (const [step, isPresent] of present.entries()) {
    const x = step * stepMs;
    if (isPresent) line += `${present[step - 1] ? "L" : "M"}${x} ${y(valueAt(sequence, name, step))}h0`;
    else gaps += `M${x} -1h${stepMs}v3H${x}z`;
  }
  return { line, gaps, zero: y(0), low, high };
}

function valueAt({ names, values }: Sequence, name: string, step: number): number {
  return values[step * names.length + names.indexOf(name)]!;
}

function shown(value: number): string {
  return value.toFixed(Math.abs(value) >= 10 ? 0 : 2).replace(/^-(0\.00)$/, "$1");
}

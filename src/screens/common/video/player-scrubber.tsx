import { clsx } from "clsx";
import type { PointerEvent, ReactNode } from "react";
import type { Player } from "../../../media/player";
import { timecode } from "../../../ui/wording";
import { usePlayerState } from "./player-state";
import styles from "./footage-player.module.css";

interface PlayerScrubberProps {
  player: Player;
  className?: string;
  /** Drawn behind the playhead. */
  children?: ReactNode;
}

/** A strip as wide as the footage is long, to press or drag along. Its keys are the player's own. */
export function PlayerScrubber({ player, className, children }: PlayerScrubberProps): ReactNode {
  const timeMs = usePlayerState(player, (state) => state.timeMs);
  const watchedMs = usePlayerState(player, (state) => state.watchedMs);
  const durationMs = usePlayerState(player, (state) => state.source?.durationMs ?? 1);
  const scrub = (event: PointerEvent): void => {
    if (event.type === "pointerdown") event.currentTarget.setPointerCapture(event.pointerId);
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const { left, width } = event.currentTarget.getBoundingClientRect();
    void player.seek(((event.clientX - left) / width) * durationMs);
  };
  return (
    <div
      className={clsx(styles.scrubber, className)}
      role="slider"
      tabIndex={0}
      aria-label="Position"
      aria-valuemax={Math.round(durationMs)}
      aria-valuenow={Math.round(timeMs)}
      aria-valuetext={timecode(timeMs)}
      onPointerDown={scrub}
      onPointerMove={scrub}
    >
      {children}
      <div className={styles.watched} style={{ scale: `${watchedMs / durationMs} 1` }} />
      <div className={styles.playhead} style={{ left: `${(100 * timeMs) / durationMs}%` }} />
    </div>
  );
}

import { type ComponentProps, type ReactNode, useCallback, useState } from "react";
import type { Footage } from "../../study/records/trial";
import { Columns } from "../../ui/layout";
import { FootagePlayer } from "../common/video/footage-player";
import { usePlayer, usePlayerState } from "../common/video/player-state";
import { TracePlot } from "./trace-plot";
import styles from "./models.module.css";

type Traced = Omit<ComponentProps<typeof TracePlot>, "timeMs">;

/** The plot is drawn again for each move of its playhead, so that moves no more often than this. */
const PLAYHEAD_MS = 200;

/** A trial that is open to the coder, beside its trace. */
export function TracedTrial({ footage, ...traced }: Traced & { footage: Footage }): ReactNode {
  const player = usePlayer();
  const timeMs = usePlayerState(player, (state) => coarse(state.timeMs));
  return (
    <Columns minWidth={420}>
      <FootagePlayer footage={footage} sound player={player} />
      <TracePlot {...traced} timeMs={timeMs} />
    </Columns>
  );
}

export function TracedFile({ file, ...traced }: Traced & { file: File }): ReactNode {
  const [timeMs, setTimeMs] = useState(0);
  const show = useCallback(
    (video: HTMLVideoElement) => {
      const url = URL.createObjectURL(file);
      video.src = url;
      return () => URL.revokeObjectURL(url);
    },
    [file],
  );
  return (
    <Columns minWidth={420}>
      {/* oxlint-disable-next-line jsx-a11y/media-has-caption -- it is the user's own file */}
      <video
        ref={show}
        className={styles.video}
        aria-label="The chosen video"
        controls
        playsInline
        onTimeUpdate={(event) => setTimeMs(coarse(1000 * event.currentTarget.currentTime))}
      />
      <TracePlot {...traced} timeMs={timeMs} />
    </Columns>
  );
}

function coarse(timeMs: number): number {
  return PLAYHEAD_MS * Math.round(timeMs / PLAYHEAD_MS);
}

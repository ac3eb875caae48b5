import { Pause, Play, Repeat, StepBack, StepForward, ZoomIn } from "lucide-react";
import type { ReactNode } from "react";
import { type Player, RATES } from "../../../media/player";
import { Button } from "../../../ui/button";
import { Select } from "../../../ui/fields";
import { IconButton } from "../../../ui/icon-button";
import { timecode } from "../../../ui/wording";
import { ZOOMS } from "./player-picture";
import { usePlayerState } from "./player-state";
import styles from "./footage-player.module.css";

const RATE_OPTIONS = RATES.map((rate) => ({ value: String(rate), label: `${rate}×` }));

interface PlayerControlsProps {
  player: Player;
  zoom: number;
  onZoom: (zoom: number) => void;
  children?: ReactNode;
}

export function PlayerControls({ player, zoom, onZoom, children }: PlayerControlsProps): ReactNode {
  const isPlaying = usePlayerState(player, (state) => state.isPlaying);
  const rate = usePlayerState(player, (state) => state.rate);
  const loop = usePlayerState(player, (state) => state.loop);
  return (
    <div className={styles.controls}>
      <div>
        <IconButton
          icon={StepBack}
          label="Previous frame"
          shortcut="←"
          onPress={() => void player.step(-1)}
        />
        <IconButton
          icon={isPlaying ? Pause : Play}
          label={isPlaying ? "Pause" : "Play"}
          shortcut="Space"
          variant="primary"
          onPress={() => player.toggle()}
        />
        <IconButton icon={StepForward} label="Next frame" shortcut="→" onPress={() => void player.step(1)} />
        <Clock player={player} />
      </div>
      {children && <div>{children}</div>}
      <div>
        <Select
          label="Speed"
          hideLabel
          options={RATE_OPTIONS}
          value={String(rate)}
          onChange={(value) => player.setRate(Number(value))}
        />
        <IconButton
          icon={Repeat}
          label="Loop"
          shortcut="\"
          isOn={loop}
          onPress={() => player.setLoop(!loop)}
        />
        <Button
          variant="quiet"
          aria-label={`Zoom: ${zoom}×`}
          onPress={() => onZoom(ZOOMS[ZOOMS.indexOf(zoom) + 1] ?? 1)}
        >
          <ZoomIn aria-hidden /> <span>{zoom}×</span>
        </Button>
      </div>
    </div>
  );
}

function Clock({ player }: { player: Player }): ReactNode {
  const timeMs = usePlayerState(player, (state) => state.timeMs);
  const durationMs = usePlayerState(player, (state) => state.source?.durationMs ?? 0);
  return (
    <p className={styles.clock}>
      <span role="timer" aria-label="Time">
        {timecode(timeMs)}
      </span>
      <span> / {timecode(durationMs)}</span>
    </p>
  );
}

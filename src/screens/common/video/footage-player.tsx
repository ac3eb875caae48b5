import { type KeyboardEvent, type ReactNode, useState } from "react";
import type { Player } from "../../../media/player";
import { type Screening, useFootage } from "./footage-loading";
import { PlayerControls } from "./player-controls";
import { isTyping, playerCommand } from "./player-keys";
import { PlayerPicture } from "./player-picture";
import { PlayerScrubber } from "./player-scrubber";
import { usePlayer } from "./player-state";
import styles from "./footage-player.module.css";

interface FootagePlayerProps extends Screening {
  /** From `usePlayer`, for a screen that reads the time or seeks. Times count from the footage's start. */
  player?: Player;
  /** More buttons among the controls. */
  children?: ReactNode;
  /** Drawn over the picture. */
  overlay?: ReactNode;
}

/** Plays a stretch of a clip, or all of it. Its keys work while the focus is inside it. */
export function FootagePlayer({
  footage,
  sound,
  children,
  overlay,
  ...props
}: FootagePlayerProps): ReactNode {
  const ownPlayer = usePlayer();
  const player = props.player ?? ownPlayer;
  const loading = useFootage(player, { footage, sound });
  const [zoom, setZoom] = useState(1);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (isTyping(event) || event.ctrlKey || event.metaKey) return;
    const command = playerCommand(player, event);
    if (!command) return;
    event.preventDefault();
    command();
  };
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- keys of the controls inside
    <div className={styles.player} role="group" aria-label="Player" tabIndex={-1} onKeyDown={onKeyDown}>
      <PlayerPicture player={player} loading={loading} zoom={zoom}>
        {overlay}
      </PlayerPicture>
      <PlayerScrubber player={player} />
      <PlayerControls player={player} zoom={zoom} onZoom={setZoom}>
        {children}
      </PlayerControls>
    </div>
  );
}

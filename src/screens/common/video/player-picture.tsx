import { useQuery } from "@tanstack/react-query";
import { type KeyboardEvent, type PointerEvent, type ReactNode, useEffect, useRef, useState } from "react";
import type { Player } from "../../../media/player";
import { recordQuery } from "../../../store/queries";
import { clipPlaceKind } from "../../../study/records/clip-place";
import { Button } from "../../../ui/button";
import { Stack } from "../../../ui/layout";
import { Loading } from "../../../ui/loading";
import { Notice } from "../../../ui/notice";
import { useSession } from "../session";
import type { FootageLoading } from "./footage-loading";
import { usePlayerState } from "./player-state";
import { RelinkClip } from "./relink-clip";
import styles from "./footage-player.module.css";

export const ZOOMS = [1, 1.5, 2, 3, 4];
const PAN_STEP = 0.1;

interface PlayerPictureProps {
  player: Player;
  loading: FootageLoading;
  zoom: number;
  /** Drawn over the picture, and zoomed with it. */
  children?: ReactNode;
}

/** The player's picture, or why there is none. When zoomed in, it can be dragged. */
export function PlayerPicture({ player, loading, zoom, children }: PlayerPictureProps): ReactNode {
  const stage = useRef<HTMLDivElement>(null);
  useEffect(() => (stage.current ? player.mount(stage.current) : undefined), [player]);
  const playError = usePlayerState(player, (state) => state.error);
  const { trouble, retry } = loading;
  const error = trouble?.kind === "unplayable" ? trouble.error : playError;

  // A face is usually above the middle.
  const [focus, setFocus] = useState({ x: 0.5, y: 0.35 });
  const grabbed = useRef({ x: 0, y: 0 });
  const grab = (event: PointerEvent): void => {
    event.currentTarget.setPointerCapture(event.pointerId);
    grabbed.current = { x: event.clientX, y: event.clientY };
  };
  const pan = (right: number, down: number): void =>
    setFocus(({ x, y }) => ({
      x: Math.min(1, Math.max(0, x + right)),
      y: Math.min(1, Math.max(0, y + down)),
    }));
  const panByKey = ({ key }: KeyboardEvent): void => {
    const along = (less: string, more: string): number =>
      PAN_STEP * (Number(key === more) - Number(key === less));
    pan(along("ArrowLeft", "ArrowRight"), along("ArrowUp", "ArrowDown"));
  };
  const drag = (event: PointerEvent): void => {
    if (zoom === 1 || !event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const { width, height } = event.currentTarget.getBoundingClientRect();
    const hidden = 1 - 1 / zoom;
    const { x, y } = grabbed.current;
    pan((x - event.clientX) / (width * hidden), (y - event.clientY) / (height * hidden));
    grab(event);
  };

  return (
    <div className={styles.picture}>
      <div
        ref={stage}
        className={styles.stage}
        role="img"
        aria-label="Video"
        data-zoomed={zoom > 1 || undefined}
        style={{ scale: zoom, transformOrigin: `${focus.x * 100}% ${focus.y * 100}%` }}
        onPointerDown={grab}
        onPointerMove={drag}
      >
        {children}
      </div>
      {zoom > 1 && (
        <button type="button" className={styles.pan} data-takes-arrows onKeyDown={panByKey}>
          Move the picture with the arrow keys
        </button>
      )}
      {trouble?.kind === "missing" && <MissingVideo clip={trouble.clip} retry={retry} />}
      {error && (
        <Stack className={styles.trouble}>
          <Notice tone="error">This video cannot be played. {error.message}</Notice>
          <Button onPress={retry}>Try again</Button>
        </Stack>
      )}
    </div>
  );
}

function MissingVideo({ clip, retry }: { clip: string; retry: () => void }): ReactNode {
  const { data: place } = useQuery(recordQuery(useSession().study.id, clipPlaceKind, clip));
  useEffect(() => {
    if (place) retry();
  }, [place, retry]);
  return (
    <Stack className={styles.trouble}>
      <Notice tone="warning">This video is missing on this device.</Notice>
      <Loading>
        <RelinkClip onRelinked={retry} />
      </Loading>
    </Stack>
  );
}

import { ticks } from "d3-array";
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import type { FootageSource } from "../../media/footage-source";
import type { Player } from "../../media/player";
import { drawThumbnails, drawWaveform, type StripDrawer } from "../../media/strips";
import { timecode } from "../../ui/wording";
import { PlayerScrubber } from "../common/video/player-scrubber";
import { usePlayerState } from "../common/video/player-state";
import type { Coding } from "./coding";
import { Lanes, placed } from "./lanes";
import styles from "./timeline.module.css";

/** Drawing waits this long, so that it competes neither with scrolling nor with the start of a clip. */
const SETTLE_MS = 150;
const MAX_WAVEFORM_MS = 300_000;
const TICK_SPACING_PX = 110;

/** The part of the trial that is scrolled into view. */
interface View {
  fromMs: number;
  toMs: number;
}

/** `stretch` is how many times wider than its frame it is. */
export function Timeline({ coding, stretch }: { coding: Coding; stretch: number }): ReactNode {
  const { player, marker, pass } = coding;
  const source = usePlayerState(player, (state) => state.source);
  const durationMs = source?.durationMs ?? 1;
  const scroller = useRef<HTMLDivElement>(null);
  const [scroll, setScroll] = useState({ share: 0, widthPx: 0 });
  const measure = (): void => {
    const { scrollLeft = 0, scrollWidth = 1, clientWidth = 0 } = scroller.current ?? {};
    setScroll({ share: scrollLeft / scrollWidth, widthPx: clientWidth });
  };
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return undefined;
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    const unfollow = stretch > 1 ? followPlayhead(element, player) : null;
    return () => {
      observer.disconnect();
      unfollow?.();
    };
  }, [player, stretch]);

  const view = { fromMs: scroll.share * durationMs, toMs: (scroll.share + 1 / stretch) * durationMs };
  const strip = { source, ...view, widthPx: scroll.widthPx };
  const { range } = marker.state;
  return (
    <div ref={scroller} className={styles.timeline} onScroll={measure}>
      <div style={{ width: `${100 * stretch}%` }}>
        <PlayerScrubber player={player}>
          <div className={styles.ruler}>
            {source &&
              ticks(view.fromMs, view.toMs, Math.max(2, scroll.widthPx / TICK_SPACING_PX)).map((timeMs) => (
                <span key={timeMs} style={{ left: `${(100 * timeMs) / durationMs}%` }}>
                  {timecode(timeMs).replace(/\.?0+$/, "")}
                </span>
              ))}
          </div>
          <Strip {...strip} name="thumbnails" draw={drawThumbnails} />
          {pass === "unmuted" &&
            (durationMs / stretch <= MAX_WAVEFORM_MS ? (
              <Strip {...strip} name="waveform" draw={drawWaveform} />
            ) : (
              <p className={styles.tooLong}>Zoom in to see the waveform.</p>
            ))}
          {range && <div className={styles.range} style={placed(range, durationMs)} />}
        </PlayerScrubber>
        <Lanes coding={coding} source={source} />
      </div>
    </div>
  );
}

interface StripProps extends View {
  name: string;
  source: FootageSource | null;
  widthPx: number;
  draw: StripDrawer;
}

/** A picture of the part in view. The last one stays in its place until the next is started. */
function Strip({ name, source, fromMs, toMs, widthPx, draw }: StripProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const element = canvas.current;
    if (!element || !source || widthPx === 0) return undefined;
    const drawing = new AbortController();
    const timer = setTimeout(() => {
      Object.assign(element.style, placed({ onsetMs: fromMs, offsetMs: toMs }, source.durationMs));
      element.width = widthPx * devicePixelRatio;
      element.height = element.clientHeight * devicePixelRatio;
      // A video that cannot be decoded is reported by the player, and its strip stays empty.
      draw(element, source, [fromMs, toMs], drawing.signal).catch(() => undefined);
    }, SETTLE_MS);
    return () => {
      clearTimeout(timer);
      drawing.abort();
    };
  }, [source, fromMs, toMs, widthPx, draw]);
  return (
    <div className={styles.strip}>
      <canvas ref={canvas} data-strip={name} />
    </div>
  );
}

/** Scrolls the playhead back into view whenever it moves out of it. */
function followPlayhead(scroller: HTMLElement, player: Player): () => void {
  let followedMs: number | null = null;
  const follow = (): void => {
    const { timeMs, source } = player.state;
    if (!source || timeMs === followedMs) return;
    followedMs = timeMs;
    const { scrollLeft, scrollWidth, clientWidth } = scroller;
    const x = (timeMs / source.durationMs) * scrollWidth;
    if (x < scrollLeft || x > scrollLeft + clientWidth) scroller.scrollLeft = x - clientWidth / 4;
  };
  follow();
  return player.subscribe(follow);
}

import { type PointerEvent, type ReactNode, useState } from "react";
import type { FootageSource } from "../../media/footage-source";
import { type Span, spanning, withEdge, withSpan } from "../../study/video/label-edits";
import { timecode } from "../../ui/wording";
import { usePlayerState } from "../common/video/player-state";
import type { Coding } from "./coding";
import { spanOf } from "./marker";
import { SPEAKERS } from "./transcript";
import styles from "./timeline.module.css";

/** Where a span lies along a strip as long as the trial. */
export function placed({ onsetMs, offsetMs }: Span, durationMs: number): { left: string; width: string } {
  return { left: `${(100 * onsetMs) / durationMs}%`, width: `${(100 * (offsetMs - onsetMs)) / durationMs}%` };
}

/** A lane for each cue and speaker that has something timed. */
export function Lanes({ coding, source }: { coding: Coding; source: FootageSource | null }): ReactNode {
  const { codebook, state } = coding.draft;
  const { events, transcript } = state.label;
  const lanes = [
    ...codebook.cues.map(({ id, name }) => ({
      key: `cue ${id}`,
      name,
      timed: events.filter(({ cue }) => cue === id),
      hold: coding.marker.state.holds.find(({ cue }) => cue === id),
    })),
    ...SPEAKERS.map(({ value, label }) => ({
      key: value,
      name: label,
      timed: transcript.filter(({ speaker }) => speaker === value),
      hold: undefined,
    })),
  ].filter(({ timed, hold }) => timed.length > 0 || hold);
  return (
    <div className={styles.lanes} role="group" aria-label="Timed events">
      {source &&
        lanes.map(({ key, name, timed, hold }) => (
          <div key={key} className={styles.lane}>
            {timed.map((span) => (
              <Bar key={span.id} coding={coding} source={source} name={name} timed={span} />
            ))}
            {hold && <HeldBar coding={coding} source={source} from={hold.from} />}
          </div>
        ))}
    </div>
  );
}

interface BarProps {
  coding: Coding;
  source: FootageSource;
}

function HeldBar({ coding, source, from }: BarProps & { from: Span }): ReactNode {
  const nowMs = usePlayerState(coding.player, (state) => state.frameEndMs);
  const span = spanning(from, { onsetMs: nowMs, offsetMs: nowMs });
  return <div className={styles.held} style={placed(span, source.durationMs)} />;
}

function Bar({
  coding,
  source,
  name,
  timed,
}: BarProps & { name: string; timed: Span & { id: string } }): ReactNode {
  const { draft, marker, player } = coding;
  const [dragged, setDragged] = useState<Span | null>(null);
  const isSelected = marker.state.selected === timed.id;

  const grip = (edge: keyof Span): ReactNode => {
    // The edge follows the pointer, wherever on the grip it was taken.
    const timeAt = ({ currentTarget, clientX }: PointerEvent<HTMLElement>): number => {
      const laneWidth = currentTarget.closest(`.${styles.lane}`)?.clientWidth ?? 1;
      const movedMs = ((clientX - Number(currentTarget.dataset.grabbedX)) / laneWidth) * source.durationMs;
      return timed[edge] + movedMs - (edge === "offsetMs" ? 1 : 0);
    };
    const grab = ({ currentTarget, clientX, pointerId }: PointerEvent<HTMLElement>): void => {
      currentTarget.setPointerCapture(pointerId);
      currentTarget.dataset.grabbedX = String(clientX);
    };
    const move = (event: PointerEvent<HTMLElement>): void => {
      if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
      const timeMs = Math.min(source.durationMs, Math.max(0, timeAt(event)));
      setDragged(withEdge(timed, edge, { onsetMs: timeMs, offsetMs: timeMs }));
      void player.seek(timeMs);
    };
    const drop = async (event: PointerEvent<HTMLElement>): Promise<void> => {
      if (!dragged) return;
      const frame = spanOf(await source.frameAt(timeAt(event)));
      draft.edit((label) => withSpan(label, timed.id, withEdge(timed, edge, frame)));
      setDragged(null);
    };
    return (
      <span
        className={styles.grip}
        data-edge={edge}
        onPointerDown={grab}
        onPointerMove={move}
        onPointerUp={(event) => void drop(event)}
        onPointerCancel={() => setDragged(null)}
      />
    );
  };

  return (
    <div className={styles.bar} style={placed(dragged ?? timed, source.durationMs)}>
      <button
        type="button"
        aria-label={`${name} from ${timecode(timed.onsetMs)} to ${timecode(timed.offsetMs)}`}
        aria-pressed={isSelected}
        onClick={() => {
          marker.select(isSelected ? null : timed.id);
          void player.seek(timed.onsetMs);
        }}
        // A name wider than its bar runs on towards the middle.
        dir={timed.onsetMs > source.durationMs * 0.75 ? "rtl" : "ltr"}
      >
        <bdi>{name}</bdi>
      </button>
      {draft.isEditable && grip("onsetMs")}
      {draft.isEditable && grip("offsetMs")}
    </div>
  );
}

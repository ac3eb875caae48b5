import { LiveState } from "../../device/live-state";
import type { Player } from "../../media/player";
import { randomId } from "../../study/ids";
import type { Utterance } from "../../study/records/label";
import {
  findTimed,
  markOf,
  type Span,
  spanning,
  withEdge,
  withEvent,
  withMark,
  withoutTimed,
  withSpan,
  withUtterance,
} from "../../study/video/label-edits";
import type { LabelDraft } from "./label-draft";

/** A press shorter than this is a tap, which marks a cue without timing it. */
const HOLD_MS = 300;
const UTTERANCE_MS = 1000;

interface Hold {
  cue: string;
  from: Span;
  pressedAt: number;
  /** The last frame, once playing has reached it. */
  end: Span | null;
}

interface MarkerState {
  holds: Hold[];
  /** The in and out points. They wait for a cue or a transcript line. */
  range: (Span & { hasOut: boolean }) | null;
  /** The id of the event or transcript line that in, out and remove apply to. */
  selected: string | null;
}

export function spanOf({ startMs, endMs }: { startMs: number; endMs: number }): Span {
  return { onsetMs: Math.round(startMs), offsetMs: Math.round(endMs) };
}

/** Turns presses into marks and timed events. Every time that it records is that of the frame on screen. */
export class Marker extends LiveState<MarkerState> {
  readonly #player: Player;
  readonly #draft: LabelDraft;

  constructor(player: Player, draft: LabelDraft) {
    super({ holds: [], range: null, selected: null });
    this.#player = player;
    this.#draft = draft;
  }

  /** Null until a frame is shown. */
  get frame(): Span | null {
    const { timeMs, frameEndMs } = this.#player.state;
    return frameEndMs > 0 ? spanOf({ startMs: timeMs, endMs: frameEndMs }) : null;
  }

  press(cue: string): void {
    if (!this.#draft.isEditable) return;
    const span = this.#takeRange();
    if (span) return this.#addEvent(cue, span);
    this.#draft.edit((label) => withMark(label, cue, "present"));
    const from = this.frame ?? { onsetMs: 0, offsetMs: 0 };
    const others = this.state.holds.filter((hold) => hold.cue !== cue);
    this.update({ holds: [...others, { cue, from, pressedAt: performance.now(), end: null }] });
  }

  /** Lets go of one cue, or of all. True if that timed an event. */
  release(cue?: string): boolean {
    const released = this.state.holds.filter((hold) => cue === undefined || hold.cue === cue);
    if (released.length === 0) return false;
    this.update({ holds: this.state.holds.filter((hold) => !released.includes(hold)) });
    let isTimed = false;
    for (const hold of released) {
      const to = hold.end ?? this.frame;
      if (!to || !isLong(hold) || to.onsetMs === hold.from.onsetMs) continue;
      this.#addEvent(hold.cue, spanning(hold.from, to));
      isTimed = true;
    }
    return isTimed;
  }

  /** Playing has reached the end: whatever is still open closes there, even if the clip now loops. */
  closeAtEnd(): void {
    const offsetMs = Math.round(this.#player.state.source?.durationMs ?? 0);
    const end = { onsetMs: offsetMs, offsetMs };
    const { holds, range } = this.state;
    this.update({
      holds: holds.map((hold) => ({ ...hold, end })),
      range: range && !range.hasOut ? { ...range, offsetMs, hasOut: true } : range,
    });
    for (const hold of holds) if (isLong(hold)) this.release(hold.cue);
  }

  /** Takes a mark back, or says of a cue with none that it cannot be seen. */
  deny(cue: string): void {
    this.#draft.edit((label) => {
      const isMarked = (markOf(label, cue) ?? "absent") !== "absent";
      return withMark(label, cue, isMarked ? "absent" : "cannot-see");
    });
  }

  /** Sets the in or out point, or moves that edge of the selected event. */
  setEdge(edge: keyof Span): void {
    const { frame } = this;
    if (!frame || !this.#draft.isEditable) return;
    const { range, selected } = this.state;
    const timed = findTimed(this.#draft.state.label, selected);
    if (timed) return this.#draft.edit((label) => withSpan(label, timed.id, withEdge(timed, edge, frame)));
    const hasOut = edge === "offsetMs" || (range !== null && range.hasOut && range.offsetMs > frame.onsetMs);
    const before = range ?? (edge === "onsetMs" ? frame : { ...frame, onsetMs: 0 });
    this.update({ range: { ...withEdge(before, edge, frame), hasOut } });
  }

  /** Starts a transcript line: from in to out, or else at the frame on screen, or after the end on the whole trial. */
  addUtterance(speaker: Utterance["speaker"]): void {
    const { frame } = this;
    if (!frame || !this.#draft.isEditable) return;
    const endMs = Math.round(this.#player.state.source?.durationMs ?? 0);
    const onsetMs = frame.onsetMs;
    const here = { onsetMs, offsetMs: Math.min(endMs, onsetMs + UTTERANCE_MS) };
    const span = this.#takeRange() ?? (frame.offsetMs === endMs ? { onsetMs: 0, offsetMs: endMs } : here);
    const id = randomId();
    this.#player.pause();
    this.#draft.edit((label) => withUtterance(label, { id, ...span, speaker, text: "" }));
    this.select(id);
  }

  /** Selecting anything, or nothing, also drops the in and out points. */
  select(id: string | null): void {
    this.update({ selected: id, range: null });
  }

  removeSelected(): void {
    const { selected } = this.state;
    if (selected) this.#draft.edit((label) => withoutTimed(label, selected));
    this.select(null);
  }

  #takeRange(): Span | null {
    const { range } = this.state;
    this.select(null);
    if (!range) return null;
    const span = { onsetMs: range.onsetMs, offsetMs: range.offsetMs };
    return range.hasOut ? span : spanning(span, this.frame ?? span);
  }

  #addEvent(cue: string, span: Span): void {
    this.#draft.edit((label) => withEvent(label, { id: randomId(), cue, ...span }));
  }
}

function isLong(hold: Hold): boolean {
  return performance.now() - hold.pressedAt >= HOLD_MS;
}

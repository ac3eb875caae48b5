import { ascending } from "d3-array";
import type { Rating } from "./ratings";

/** Positions on a cue's scale. */
export const PRESENT = 0;
const ABSENT = 1;
/** Absorbs the error of turning 4.2 s into milliseconds. */
const ROUNDING = 1e-6;

export interface Timing {
  unitMs: number;
  toleranceMs: number;
}

export const DEFAULT_TIMING: Timing = { unitMs: 100, toleranceMs: 500 };

export interface Span {
  onsetMs: number;
  offsetMs: number;
}

/** One code in one recording: each coder's events, or null for a coder who did not code it. */
export interface Tracks {
  lengthMs: number;
  spans: readonly (readonly Span[] | null)[];
}

export interface EventMatches {
  /** Pairs of events. */
  matched: number;
  /** Events of either coder without a partner. */
  unmatched: number;
}

/**
 * Cuts the whole recording, coded or not, into time units, and returns them as runs with the same ratings. An event
 * is present in every unit that it touches, so the briefest still has one. The cost follows the number of events.
 */
export function timeUnits({ lengthMs, spans }: Tracks, unitMs: number): { row: Rating[]; units: number }[] {
  const total = Math.max(1, Math.ceil(lengthMs / unitMs - ROUNDING));
  const edges = spans.flatMap((events, coder) =>
    (events ?? [])
      .filter(({ onsetMs, offsetMs }) => offsetMs >= 0 && onsetMs <= lengthMs)
      .flatMap(({ onsetMs, offsetMs }) => {
        const from = Math.min(total - 1, Math.max(0, Math.floor(onsetMs / unitMs + ROUNDING)));
        const to = Math.min(total, Math.max(from + 1, Math.ceil(offsetMs / unitMs - ROUNDING)));
        return [
          { at: from, coder, change: 1 },
          { at: to, coder, change: -1 },
        ];
      }),
  );
  edges.sort((a, b) => a.at - b.at).push({ at: total, coder: 0, change: 0 });

  const open = spans.map(() => 0);
  const runs = [];
  let reached = 0;
  for (const { at, coder, change } of edges) {
    if (at > reached) {
      const row = spans.map((events, column) => events && (open[column]! > 0 ? PRESENT : ABSENT));
      runs.push({ row, units: at - reached });
      reached = at;
    }
    open[coder]! += change;
  }
  return runs;
}

/** Pairs events one to one where their onsets lie within the tolerance. Taking them in order pairs the most. */
export function matchEvents(
  first: readonly Span[],
  second: readonly Span[],
  toleranceMs: number,
): EventMatches {
  const onsets = (spans: readonly Span[]): number[] => spans.map((span) => span.onsetMs).sort(ascending);
  const [ours, theirs] = [onsets(first), onsets(second)];
  let matched = 0;
  for (let i = 0, j = 0; i < ours.length && j < theirs.length;) {
    const gapMs = ours[i]! - theirs[j]!;
    const isMatch = Math.abs(gapMs) <= toleranceMs + ROUNDING;
    if (isMatch) matched++;
    if (isMatch || gapMs < 0) i++;
    if (isMatch || gapMs > 0) j++;
  }
  return { matched, unmatched: ours.length + theirs.length - 2 * matched };
}

/** Matched pairs, as a share of matched pairs and unmatched events. Null without any event. */
export function eventAgreement({ matched, unmatched }: EventMatches): number | null {
  return matched + unmatched === 0 ? null : matched / (matched + unmatched);
}

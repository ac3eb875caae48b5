import type { Label, Mark, TimedEvent, Utterance } from "../records/label";

/** From the start of one frame to the end of the same or a later one, in whole ms from the trial's start. */
export interface Span {
  onsetMs: number;
  offsetMs: number;
}

/** The span that covers both. */
export function spanning(a: Span, b: Span): Span {
  return { onsetMs: Math.min(a.onsetMs, b.onsetMs), offsetMs: Math.max(a.offsetMs, b.offsetMs) };
}

/** Moves one edge to a frame. Moved past the other edge, it takes that along, so a span is never empty. */
export function withEdge(span: Span, edge: keyof Span, frame: Span): Span {
  return edge === "onsetMs"
    ? { onsetMs: frame.onsetMs, offsetMs: Math.max(span.offsetMs, frame.offsetMs) }
    : { onsetMs: Math.min(span.onsetMs, frame.onsetMs), offsetMs: frame.offsetMs };
}

export function markOf(label: Label, cue: string): Mark | null {
  return Object.hasOwn(label.marks, cue) ? (label.marks[cue] ?? null) : null;
}

/** Only a cue that is present has events. Null takes the mark away, which in a finished label means absent. */
export function withMark(label: Label, cue: string, mark: Mark | null): Label {
  const kept = mark ?? (label.stage === "finished" ? "absent" : null);
  const others = Object.entries(label.marks).filter(([id]) => id !== cue);
  return {
    ...label,
    marks: Object.fromEntries(kept ? [...others, [cue, kept]] : others),
    events: kept === "present" ? label.events : label.events.filter((event) => event.cue !== cue),
  };
}

/** Events of one cue that overlap become one, so that no moment counts twice. */
export function withEvent(label: Label, event: TimedEvent): Label {
  const others = label.events.filter(({ id }) => id !== event.id);
  const overlapping = others.filter(
    ({ cue, onsetMs, offsetMs }) => cue === event.cue && onsetMs < event.offsetMs && event.onsetMs < offsetMs,
  );
  const joined = { ...event, ...overlapping.reduce<Span>(spanning, event) };
  const events = inOrder([...others.filter((other) => !overlapping.includes(other)), joined]);
  return { ...withMark(label, event.cue, "present"), events };
}

export function withUtterance(label: Label, utterance: Utterance): Label {
  const others = label.transcript.filter(({ id }) => id !== utterance.id);
  return { ...label, transcript: inOrder([...others, utterance]) };
}

/** An event or a transcript line. */
export function findTimed(label: Label, id: string | null): TimedEvent | Utterance | undefined {
  return [...label.events, ...label.transcript].find((timed) => timed.id === id);
}

export function withSpan(label: Label, id: string, span: Span): Label {
  const timed = findTimed(label, id);
  if (!timed) return label;
  return "cue" in timed
    ? withEvent(label, { ...timed, ...span })
    : withUtterance(label, { ...timed, ...span });
}

/** An event's cue stays present: timing is an extra. */
export function withoutTimed(label: Label, id: string): Label {
  return {
    ...label,
    events: label.events.filter((event) => event.id !== id),
    transcript: label.transcript.filter((utterance) => utterance.id !== id),
  };
}

function inOrder<Timed extends Span & { id: string }>(timed: Timed[]): Timed[] {
  return timed.toSorted((a, b) => a.onsetMs - b.onsetMs || (a.id < b.id ? -1 : 1));
}

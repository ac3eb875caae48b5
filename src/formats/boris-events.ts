import { annotation, type AnnotationFile } from "../study/exchange/annotation";

/** A key press in BORIS. A state is two of them: its start and its stop. */
export interface BorisEvent {
  line: number;
  source: string;
  timeMs: number;
  subject: string;
  code: string;
  category: string;
  modifiers: string;
  comment: string;
  /** A project does not say which end of a state an event is. */
  role: "point" | "start" | "stop" | "either";
}

export const DEFAULT_DIMENSION = "behavior";

/**
 * Pairs the events of states in order, for each observation, subject, code and modifiers. `lastMs` has, by source, the
 * latest time of events that are not among these.
 */
export function addBorisEvents(
  file: AnnotationFile,
  events: readonly BorisEvent[],
  lastMs = new Map<string, number>(),
): void {
  const open = new Map<string, BorisEvent>();
  for (const event of events.toSorted((a, b) => a.timeMs - b.timeMs)) {
    const { line, source, subject, code, modifiers, role } = event;
    lastMs.set(source, Math.max(event.timeMs, lastMs.get(source) ?? 0));
    if (role === "point") {
      addBorisSpan(file, event, event.timeMs);
      continue;
    }
    const key = JSON.stringify([source, subject, code, modifiers]);
    const start = open.get(key);
    if (start && role !== "start") {
      addBorisSpan(
        file,
        { ...start, comment: [...new Set([start.comment, event.comment])].filter(Boolean).join("; ") },
        event.timeMs,
      );
      open.delete(key);
    } else if (start) file.problems.push({ line, text: `“${code}” starts again before it has stopped.` });
    else if (role === "stop") file.problems.push({ line, text: `“${code}” stops without having started.` });
    else open.set(key, event);
  }
  for (const start of open.values()) {
    const endMs = Math.max(file.sources.get(start.source)?.durationMs ?? 0, lastMs.get(start.source) ?? 0);
    const text = `“${start.code}” in “${start.source}” never stops: closed at the end, ${endMs / 1000} s.`;
    file.warnings.push({ line: start.line, text });
    addBorisSpan(file, start, endMs);
  }
}

export function addBorisSpan(file: AnnotationFile, start: Omit<BorisEvent, "role">, offsetMs: number): void {
  const { line, source, subject, category, code, modifiers, comment, timeMs: onsetMs } = start;
  const participant = subject === "No focal subject" ? "" : subject;
  const chosen = modifiers.split("|").filter((modifier) => modifier && modifier !== "None");
  const note = [chosen.length > 0 ? `Modifiers: ${chosen.join(", ")}` : "", comment]
    .filter(Boolean)
    .join(". ");
  const dimension = category || DEFAULT_DIMENSION;
  file.annotations.push(annotation({ source, participant, dimension, code, onsetMs, offsetMs, note, line }));
}

export function fileNameOf(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? "";
}

import { group, max, sum } from "d3-array";
import type { CodedRecording, TimedCode } from "../study/agreement/coded-units";
import { naturalOrder } from "../study/natural-order";
import { isMissing } from "./numbers";
import { sample } from "./rating-scale";
import { Spellings } from "./spellings";
import type { EventRow, TimedEventsTable } from "./timed-events";

const MOST_CODES = 1000;
/** Each coder has a list of events for each code in each recording, even an empty one. */
const MOST_TRACKS = 15_000_000;

export interface TimedCodes {
  coders: string[];
  /** The most used first. */
  codes: TimedCode[];
  /** What the recordings are grouped by for resampling. */
  clusterName: "participants" | "recordings";
  notes: string[];
}

type Span = NonNullable<CodedRecording["spans"][number]>[number];

/**
 * Lines up a table of events by code, recording and coder. A coder with any row in a recording has coded all of it,
 * for every code. `lengthMs` is that of recordings for which the table gives none.
 */
export function timedCodes({ rows, notes: before }: TimedEventsTable, lengthMs?: number): TimedCodes {
  if (rows.length === 0) throw new Error("The table has a header but no events.");
  const anonymous = rows.find(({ coder }) => coder === "");
  if (anonymous) {
    throw new Error(`Line ${anonymous.line} does not name its coder. A column named coder must hold them.`);
  }
  const coders = new Spellings();
  for (const name of [...new Set(rows.map(({ coder }) => coder))].sort(naturalOrder)) coders.positionOf(name);
  if (coders.names.length < 2) {
    throw new Error(`Agreement needs two coders or more, and the table has only ${coders.names[0]}.`);
  }

  const sources = new Spellings();
  const people = new Spellings();
  const codes = new Spellings();
  const hasParticipants = rows.every(({ participant }) => participant !== "");
  const hasDimensions = new Set(rows.map(({ dimension }) => dimension).filter(Boolean)).size > 1;
  const unnamed = rows.find(({ source }) => source === "");
  if (unnamed && rows.some(({ source }) => source !== "")) {
    throw new Error(`Line ${unnamed.line} does not name its recording.`);
  }
  const nameOf = ({ participant, source }: EventRow): string =>
    [hasParticipants ? participant : "", source].filter(Boolean).join(", ") || "the recording";
  const repeated: string[] = [];
  const openEnded: string[] = [];

  const recordings = Array.from(
    group(rows, (row) => sources.positionOf(nameOf(row))),
    ([position, own]) => {
      const events = new Map<number, Span[][]>();
      const seen = new Set<string>();
      for (const row of own) {
        const { onsetMs, line } = row;
        if (onsetMs === null) continue;
        const coder = coders.positionOf(row.coder);
        const offsetMs = row.offsetMs ?? onsetMs;
        if (row.offsetMs === null) openEnded.push(String(line));
        const named = codesIn(row, hasDimensions).map((name) => codes.positionOf(name));
        for (const code of new Set(named)) {
          const key = `${code}/${coder}/${onsetMs}/${offsetMs}`;
          if (!events.has(code))
            events.set(
              code,
              coders.names.map(() => []),
            );
          if (seen.has(key)) repeated.push(String(line));
          else events.get(code)![coder]!.push({ onsetMs, offsetMs });
          seen.add(key);
        }
      }
      const name = sources.names[position]!;
      const lastMs = max(own, (row) => row.offsetMs ?? row.onsetMs) ?? 0;
      const knownMs = max(own, (row) => row.lengthMs) ?? lengthMs;
      const late = own.find((row) => knownMs !== undefined && (row.onsetMs ?? 0) > knownMs);
      if (late)
        throw new Error(
          `Line ${late.line}: The event starts after the end of ${name}, at ${knownMs! / 1000} s.`,
        );
      return {
        name,
        events,
        participant: String(hasParticipants ? people.positionOf(own[0]!.participant) : position),
        coded: new Set(own.map((row) => coders.positionOf(row.coder))),
        isLengthKnown: knownMs !== undefined,
        lengthMs: knownMs ?? lastMs,
      };
    },
  );
  if (codes.names.length === 0) throw new Error("No row of the table has both a code and an onset.");
  if (codes.names.length > MOST_CODES) {
    throw new Error(
      `The table has ${codes.names.length.toLocaleString("en")} different codes, and can have at most 1,000.`,
    );
  }
  if (codes.names.length * recordings.length * coders.names.length > MOST_TRACKS) {
    throw new Error(
      `Codes times recordings times coders can be at most ${MOST_TRACKS.toLocaleString("en")}, and the table has more.`,
    );
  }

  const lined = codes.names.map((name, code) => ({
    name,
    uses: sum(recordings, ({ events }) => sum(events.get(code) ?? [], (spans) => spans.length)),
    recordings: recordings.map(({ participant, lengthMs: length, events, coded }) => ({
      participant,
      lengthMs: length,
      spans: coders.names.map((_, coder) => (coded.has(coder) ? (events.get(code)?.[coder] ?? []) : null)),
    })),
  }));
  const guessed = recordings.filter(({ isLengthKnown }) => !isLengthKnown);
  const partly = recordings.filter(({ coded }) => coded.size < coders.names.length).map(({ name }) => name);
  const notes = [
    guessed.length > 0 &&
      "Where no recording length is given, a recording is taken to end with its last event.",
    partly.length > 0 &&
      `A coder without a row in a recording is taken not to have coded it: ${sample(partly)}.`,
    repeated.length > 0 &&
      `Events given twice and counted once, on lines ${sample([...new Set(repeated)].sort(naturalOrder))}.`,
    openEnded.length > 0 && `Events without an end count as instants, on lines ${sample(openEnded)}.`,
  ];
  return {
    coders: coders.names,
    codes: lined.sort((a, b) => b.uses - a.uses || naturalOrder(a.name, b.name)),
    clusterName: hasParticipants ? "participants" : "recordings",
    notes: [...before, ...notes.filter((note) => note !== false)],
  };
}

/** A cell can hold several codes, with semicolons between them. */
function codesIn({ code, dimension }: EventRow, hasDimensions: boolean): string[] {
  const parts = code
    .split(";")
    .map((part) => part.trim())
    .filter((part) => !isMissing(part));
  // An annotation without a value, on a tier that is named for its code.
  if (parts.length === 0) return dimension ? [dimension] : [];
  return hasDimensions && dimension ? parts.map((part) => `${dimension}: ${part}`) : parts;
}

import { group, min } from "d3-array";
import { correctedMs } from "../classroom/clock-offset";
import { isTimed, knownDate } from "../classroom/lesson-time";
import { type Lesson, lessonDate } from "../records/lesson";
import type { Observation } from "../records/observation";
import { roundKey, type Sighting, type Unit } from "./pairing";

/** Lessons that observers coded side by side. */
export interface Round {
  key: string;
  /** Null where they coded without pairing. */
  number: number | null;
  classId: string;
  /** Null for lessons from a file that gave none. */
  date: string | null;
  startedMs: number;
  lessons: Lesson[];
  coders: string[];
}

/** Why a coded row has no partner: what the other tablet holds under its number. */
export type Mismatch = Exclude<Observation["outcome"], "coded"> | "other-student" | "no-row";

export interface Comparison {
  pairs: [Sighting, Sighting][];
  unmatched: { row: Sighting; reason: Mismatch }[];
}

/**
 * The study's rounds, oldest first. A lesson that has no partner under its round's number, or has no number, joins
 * the lessons that ran in its class at the same time. A numbered round may still lack a partner.
 */
export function roundsOf(lessons: readonly Lesson[]): Round[] {
  const counting = lessons.filter(belongsInARound).sort((a, b) => startMs(a) - startMs(b));
  const rounds: Lesson[][] = [];
  for (const ofDay of group(counting, (lesson) => `${lesson.classId}/${lessonDate(lesson)}`).values()) {
    const numbered = [...group(ofDay, (lesson) => roundKey(lesson) ?? lesson.id).values()];
    const today = numbered.filter((each) => codersOf(each).length > 1);
    for (const alone of numbered.filter((each) => codersOf(each).length === 1)) {
      const host = today.find((each) => each.some((a) => alone.some((b) => ranTogether(a, b))));
      if (host) host.push(...alone);
      else today.push(alone);
    }
    rounds.push(...today);
  }
  return rounds
    .flatMap(asRound)
    .filter(({ number, coders }) => number !== null || coders.length > 1)
    .sort((a, b) => a.startedMs - b.startedMs);
}

/** Paired practice is listed, though it counts for nothing, so that calling a round practice cannot hide it. */
export function belongsInARound(lesson: Lesson): boolean {
  return lesson.round !== null || (lesson.purpose !== "practice" && isTimed(lesson));
}

/** Two observers' matched rows and the rest, from a round's units and all of its rows, coded or not. */
export function compareObservers(
  units: readonly Unit[],
  rowsOf: (coder: string) => readonly Observation[],
  [first, second]: readonly [string, string],
): Comparison {
  const byNumber = (coder: string): Map<number, Observation> =>
    new Map(rowsOf(coder).map((row) => [row.number, row]));
  const [ofFirst, ofSecond] = [byNumber(first), byNumber(second)];
  const comparison: Comparison = { pairs: [], unmatched: [] };
  for (const unit of units) {
    const [a, b] = [first, second].map((coder) => unit.find((row) => row.lesson.coder === coder));
    const row = a ?? b;
    if (a && b) comparison.pairs.push([a, b]);
    else if (row) {
      const other =
        row.lesson.round === null ? undefined : (a ? ofSecond : ofFirst).get(row.observation.number);
      comparison.unmatched.push({ row, reason: mismatch(row, other) });
    }
  }
  return comparison;
}

function mismatch(row: Sighting, other: Observation | undefined): Mismatch {
  if (!other) return "no-row";
  const { participant, codes } = other.original ?? other;
  if (participant !== row.participant) return "other-student";
  if (Object.keys(codes).length > 0) return "no-row";
  return other.outcome === "coded" ? "skipped" : other.outcome;
}

function asRound(lessons: Lesson[]): Round[] {
  const [first] = lessons;
  if (!first) return [];
  const number = min(lessons, (lesson) => lesson.round) ?? null;
  const { id, classId } = first;
  return [
    {
      key: id,
      number,
      classId,
      date: knownDate(first),
      startedMs: startMs(first),
      lessons,
      coders: codersOf(lessons),
    },
  ];
}

function codersOf(lessons: readonly Lesson[]): string[] {
  return [...new Set(lessons.map((lesson) => lesson.coder))].sort();
}

function ranTogether(a: Lesson, b: Lesson): boolean {
  return a.coder !== b.coder && startMs(a) < endMs(b) && startMs(b) < endMs(a);
}

function startMs(lesson: Lesson): number {
  return correctedMs(lesson, lesson.started);
}

function endMs(lesson: Lesson): number {
  return lesson.ended ? correctedMs(lesson, lesson.ended) : Infinity;
}

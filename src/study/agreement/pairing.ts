import { group } from "d3-array";
import { correctedMs } from "../classroom/clock-offset";
import { isTimed } from "../classroom/lesson-time";
import { type Lesson, lessonDate } from "../records/lesson";
import type { Observation } from "../records/observation";
import { alignRows } from "./round-alignment";

/** One observer's coded observation, as it first stood or as amended. */
export interface Sighting {
  lesson: Lesson;
  observation: Observation;
  participant: string;
  codes: Observation["codes"];
  /** When the student came up, on the corrected clock. */
  atMs: number;
}

/** The same look at the same student, by one observer or more. No observer is in it twice. */
export type Unit = [Sighting, ...Sighting[]];

export interface PairingOptions {
  /** Reliability uses the originals, and final labels the amended values. */
  values: "original" | "amended";
  matchWithinMs: number;
}

/** Looks at one student that lie further apart in time order than this are never candidates for a match. */
const NEIGHBOURS = 12;

/**
 * Matches the coded observations of these lessons into units, in time order. Each is in exactly one unit, so a unit
 * of one is an unmatched row. Lessons of one round match by number and student; all others by student and time,
 * where they have times.
 */
export function matchObservations(
  lessons: readonly Lesson[],
  observations: readonly Observation[],
  { values, matchWithinMs }: PairingOptions,
): Unit[] {
  const byLesson = group(observations, (observation) => observation.lesson);
  const rows = new Map(lessons.map((lesson) => [lesson, sightings(lesson, byLesson.get(lesson.id), values)]));
  const all = [...rows.values()].flat().sort(inTimeOrder);
  const units = new Map(all.map((row): [Sighting, Unit] => [row, [row]]));

  const aligned = partners(lessons.filter((lesson) => rows.get(lesson)?.length));
  for (const [first, second] of aligned) {
    for (const [a, b] of alignRows(rows.get(first) ?? [], rows.get(second) ?? [])) join(units, a, b);
  }
  const isAligned = new Set(aligned.flatMap(([a, b]) => [`${a.id}/${b.id}`, `${b.id}/${a.id}`]));
  for (const [a, b] of nearInTime(
    all.filter(({ lesson }) => isTimed(lesson)),
    matchWithinMs,
  )) {
    if (!isAligned.has(`${a.lesson.id}/${b.lesson.id}`)) join(units, a, b);
  }
  return [...new Set(units.values())];
}

/** What the lessons of one round share. Null for a lesson coded without pairing. */
export function roundKey(lesson: Lesson): string | null {
  return lesson.round === null ? null : `${lesson.classId}/${lessonDate(lesson)}/${lesson.round}`;
}

function sightings(
  lesson: Lesson,
  observations: readonly Observation[] | undefined,
  values: PairingOptions["values"],
): Sighting[] {
  return (observations ?? [])
    .map((observation) => {
      const { participant, codes } = (values === "original" && observation.original) || observation;
      return { lesson, observation, participant, codes, atMs: correctedMs(lesson, observation.shown) };
    })
    .filter(({ codes }) => Object.keys(codes).length > 0)
    .sort((a, b) => a.observation.number - b.observation.number);
}

function inTimeOrder(a: Sighting, b: Sighting): number {
  return a.atMs - b.atMs || compareIds(a.lesson, b.lesson) || a.observation.number - b.observation.number;
}

function compareIds(a: Lesson, b: Lesson): number {
  return Number(a.id > b.id) - Number(a.id < b.id);
}

/**
 * The pairs of lessons whose numbers run in step. An observer who restarts a round counts from 1 again, so of their
 * lessons only the one that started nearest to the partner's is such a pair.
 */
function partners(lessons: readonly Lesson[]): [Lesson, Lesson][] {
  const paired = lessons.filter((lesson) => lesson.round !== null).sort(compareIds);
  const startMs = (lesson: Lesson): number => correctedMs(lesson, lesson.started);
  const gapMs = ([a, b]: [Lesson, Lesson]): number => Math.abs(startMs(a) - startMs(b));
  const taken = new Set<string>();
  return [...group(paired, roundKey).values()]
    .flatMap((round) => round.flatMap((a) => round.map((b): [Lesson, Lesson] => [a, b])))
    .filter(([a, b]) => a.coder < b.coder)
    .sort((x, y) => gapMs(x) - gapMs(y))
    .filter(([a, b]) => {
      const claims = [`${a.id}/${b.coder}`, `${b.id}/${a.coder}`];
      if (claims.some((claim) => taken.has(claim))) return false;
      for (const claim of claims) taken.add(claim);
      return true;
    });
}

/** Looks at the same student by different observers, nearest first. */
function nearInTime(inOrder: readonly Sighting[], withinMs: number): [Sighting, Sighting][] {
  const candidates: [Sighting, Sighting][] = [];
  for (const looks of group(inOrder, (row) => row.participant).values()) {
    for (const [index, a] of looks.entries()) {
      for (const b of looks.slice(index + 1, index + 1 + NEIGHBOURS)) {
        if (b.atMs - a.atMs > withinMs) break;
        if (a.lesson.coder !== b.lesson.coder) candidates.push([a, b]);
      }
    }
  }
  return candidates.sort(([a, b], [c, d]) => b.atMs - a.atMs - (d.atMs - c.atMs));
}

function join(units: Map<Sighting, Unit>, a: Sighting, b: Sighting): void {
  const [kept, added] = [units.get(a), units.get(b)];
  if (!kept || !added) return;
  if (kept.some((row) => added.some((other) => other.lesson.coder === row.lesson.coder))) return;
  kept.push(...added);
  for (const row of added) units.set(row, kept);
}

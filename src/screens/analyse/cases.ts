import type { Clustered, Measure } from "../../stats/clustered";
import type { FinalObservation, FinalTrial } from "../../study/agreement/final-labels";
import type { Turn } from "../../study/analysis/chains";
import type { Levels } from "../../study/analysis/levels";
import type { Lesson } from "../../study/records/lesson";
import type { Observation } from "../../study/records/observation";
import { counted } from "../../ui/wording";
import type { Figure } from "./figure";

/** One observer's row of a data lesson. `timeMs` counts from the lesson's first row. */
export interface ObservedTurn extends Turn, Clustered {
  lesson: Lesson;
  observation: Observation;
  final: FinalObservation | null;
  /** The final codes. Where two observers made one observation, only the leading one's row has them. */
  codes: Observation["codes"];
}

export type CodedTrial = FinalTrial & Clustered;

/** A student's observations in a row. */
export interface Run extends Clustered {
  turns: ObservedTurn[];
}

export type StateRun = Run & { states: number[] };

export type Case = ObservedTurn | CodedTrial | Run;

/** Cases are found only when someone asks for them. */
export type CaseFigure = Figure<() => readonly Case[]>;

/** Something that a case has (1) or lacks (0), such as a code or a cue. */
export interface Outcome<Each> {
  name: string;
  of: Measure<Each>;
}

/** A column that can group or filter cases. */
export interface Grouping<Each> {
  id: string;
  name: string;
  levels: string[];
  levelOf: (each: Each) => number | null;
}

/** Cases, with the words for them. */
export interface Sample<Each> {
  cases: readonly Each[];
  unit: string;
  person: string;
}

/** No share is given for fewer. It also keeps a filter from showing how one closed trial was coded. */
export const FEWEST_CASES = 5;

export function groupingOf<Each>(
  about: Pick<Grouping<Each>, "id" | "name">,
  levels: Levels,
  valueOf: (each: Each) => string,
): Grouping<Each> {
  return {
    id: about.id,
    name: about.name,
    levels: levels.names,
    levelOf: (each) => levels.of(valueOf(each)),
  };
}

/** The cases of each level that has any. */
export function splitBy<Each>(
  cases: readonly Each[],
  { levels, levelOf }: Pick<Grouping<Each>, "levels" | "levelOf">,
): { name: string; level: number; cases: Each[] }[] {
  const groups = levels.map((name, level) => ({ name, level, cases: [] as Each[] }));
  for (const each of cases) groups[levelOf(each) ?? -1]?.cases.push(each);
  return groups.filter((group) => group.cases.length > 0);
}

/** "n = 2,040 trials of 68 participants." */
export function sampleSize({ cases, unit, person }: Sample<Clustered>): string {
  const people = new Set<string>();
  for (const { cluster } of cases) people.add(cluster);
  return `n = ${counted(cases.length, unit)} of ${counted(people.size, person)}.`;
}

export function tooLittle({ cases, unit }: Sample<unknown>): string {
  return `Too little data: ${counted(cases.length, unit)}. A share needs ${FEWEST_CASES} in its group.`;
}

/** Only the cases that have a value for some outcome. */
export function judged<Each>(sample: Sample<Each>, outcomes: readonly Outcome<Each>[]): Sample<Each> {
  return { ...sample, cases: sample.cases.filter((each) => outcomes.some(({ of }) => of(each) !== null)) };
}

export function attributeOf({ attributes }: { attributes: Record<string, string> }, name: string): string {
  return Object.hasOwn(attributes, name) ? attributes[name]! : "";
}

import { least, range, rollup, sort } from "d3-array";
import { seededRandom, shuffled } from "../../stats/random";

export interface Feature {
  name: string;
  modality: string;
}

/** One observation with the features of its window. */
export interface Example {
  student: string;
  /** A class or school. Null where the table has no groups. */
  group: string | null;
  /** NaN is missing. */
  values: Float64Array;
  /** For each state 1, 0, or null where it was not coded. */
  labels: (number | null)[];
  /** The position of the same student's next observation. */
  next: number | null;
}

export interface Examples {
  features: Feature[];
  states: string[];
  rows: Example[];
}

export const DEFAULT_SEED = 1;
export const OUTER_FOLDS = 10;
export const INNER_FOLDS = 3;
/** Enough for every inner fold of every outer fold to hold someone. */
export const FEWEST_STUDENTS = 5;
/** The paper keeps a state with 29 cases and leaves out one with 12. */
const FEWEST_CASES = 15;
const FEWEST_STUDENTS_WITH_CASES = 3;
export const PRIOR = "prior";

/** Each row's fold. Labels and the order of the rows have no say, and the folds hold about as many rows each. */
export function foldsByStudent(rows: readonly { student: string }[], count: number, seed: number): number[] {
  const sizes = rollup(
    rows,
    (own) => own.length,
    (row) => row.student,
  );
  const filled = range(count).fill(0);
  const foldOf = new Map<string, number>();
  const inRandomOrder = shuffled([...sizes.keys()].sort(), seededRandom(seed));
  for (const student of sort(inRandomOrder, (each) => -sizes.get(each)!)) {
    const fold = least(range(count), (each) => filled[each])!;
    filled[fold]! += sizes.get(student)!;
    foldOf.set(student, fold);
  }
  return rows.map((row) => foldOf.get(row.student)!);
}

/** Why no detector can be made for this state, or null where one can. */
export function tooFewCases({ rows }: Examples, state: number): string | null {
  for (const [label, cases] of [
    [1, "cases"],
    [0, "counter-examples"],
  ] as const) {
    const found = rows.filter((row) => row.labels[state] === label);
    const students = new Set(found.map((row) => row.student)).size;
    if (found.length < FEWEST_CASES)
      return `too few ${cases} (${found.length} of the ${FEWEST_CASES} needed)`;
    if (students < FEWEST_STUDENTS_WITH_CASES)
      return `${cases} in too few students (${students} of the ${FEWEST_STUDENTS_WITH_CASES} needed)`;
  }
  return null;
}

export function hasSequences({ rows }: Examples): boolean {
  return rows.some((row) => row.next !== null);
}

/** Adds the state of each student's previous observation, one-hot. A first observation has zeros. */
export function withPriorStates({ features, states, rows }: Examples): Examples {
  const previous = new Map(rows.map((row) => [row.next, row]));
  return {
    states,
    features: [...features, ...states.map((state) => ({ name: `prior_${state}`, modality: PRIOR }))],
    rows: rows.map((row, at) => {
      const prior = states.map((_, state) => previous.get(at)?.labels[state] ?? 0);
      return { ...row, values: Float64Array.from([...row.values, ...prior]) };
    }),
  };
}

export function modalitiesOf(features: readonly Feature[]): string[] {
  return [...new Set(features.map(({ modality }) => modality))].filter((modality) => modality !== PRIOR);
}

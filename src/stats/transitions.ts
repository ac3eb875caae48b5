import { range, sum } from "d3-array";
import { type Random, seededRandom } from "./random";
import { type FlatStudent, flatten, type Measure, StepTally, Sums } from "./step-tally";
import { meanOf, oneSampleT, pOrNull, type TTest } from "./t-tests";

/** One student's unbroken runs of observations. A state is a number from 0. */
export type Chains = readonly (readonly number[])[];

/** L or L* over the students for whom it is defined. */
export interface Likelihood {
  students: number;
  mean: number | null;
  /** Against 0. For L it finds effects in short random sequences: use `permutedP`. */
  test: TTest;
}

export interface Transition {
  prev: number;
  next: number;
  count: number;
  L: Likelihood;
  Lstar: Likelihood;
}

export const PERMUTATION_SEED = 1;
/** Sums of the same values in another order count as a tie. */
const TIE = 1e-9;

/** Every pair of states, row by row: D'Mello's L, and the L* of Matayoshi and Karumbaiah. */
export function transitions(students: readonly Chains[], states: number): Transition[] {
  const tally = new StepTally(states);
  const pairs = range(states * states).map(() => ({ count: 0, L: [] as number[], Lstar: [] as number[] }));
  for (const student of students.map(flatten)) {
    tally.count(student);
    pairs.forEach((pair, index) => (pair.count += tally.steps[index]!));
    for (const measure of ["L", "Lstar"] as const) {
      const sums = new Sums(states);
      tally.addTo(sums, measure);
      pairs.forEach((pair, index) => sums.defined[index] && pair[measure].push(sums.totals[index]!));
    }
  }
  return pairs.map(({ count, L, Lstar }, index) => ({
    prev: Math.floor(index / states),
    next: index % states,
    count,
    L: likelihood(L),
    Lstar: likelihood(Lstar),
  }));
}

/** Enough for one strong effect to survive correction, and more where they are cheap. */
export function permutationCount(students: readonly Chains[]): number {
  return sum(students, (chains) => sum(chains, (chain) => chain.length)) > 10_000 ? 999 : 4999;
}

/**
 * A two-sided p for each mean L or L*, in the order of `transitions`: the share of shuffles of each student's own states
 * that put it at least as far from the shuffles' centre. Null where it is undefined.
 */
export function permutedP(
  students: readonly Chains[],
  states: number,
  onProgress?: (share: number) => void,
): (number | null)[] {
  return permutationTests(students, states, ["L"], onProgress)[0]!;
}

/**
 * The p by which each L* is judged: the larger of its t-test's and its permutation test's. L* of a rare state is
 * skewed, and the t-test alone then gives about one study in four a false discovery.
 */
export function confirmedP(
  students: readonly Chains[],
  states: number,
  onProgress?: (share: number) => void,
): (number | null)[] {
  return withTTests(students, states, permutationTests(students, states, ["Lstar"], onProgress)[0]!);
}

/** `permutedP` and `confirmedP`, from one run of shuffles. */
export function bothP(students: readonly Chains[], states: number): Record<Measure, (number | null)[]> {
  const [L, Lstar] = permutationTests(students, states, ["L", "Lstar"]);
  return { L: L!, Lstar: withTTests(students, states, Lstar!) };
}

function withTTests(
  students: readonly Chains[],
  states: number,
  permuted: (number | null)[],
): (number | null)[] {
  return transitions(students, states).map(({ Lstar }, pair) => {
    const p = pOrNull(Lstar.test);
    return p === null ? null : Math.max(p, permuted[pair] ?? 1);
  });
}

function permutationTests(
  students: readonly Chains[],
  states: number,
  measures: readonly Measure[],
  onProgress?: (share: number) => void,
): (number | null)[][] {
  const random = seededRandom(PERMUTATION_SEED);
  const tally = new StepTally(states);
  const flat = students.map(flatten);
  const permutations = permutationCount(students);
  const draws = [means(flat, tally, measures)];
  for (let done = 0; done < permutations; done++) {
    for (const { sequence } of flat) shuffle(sequence, random);
    draws.push(means(flat, tally, measures));
    if (done % 50 === 0) onProgress?.(done / permutations);
  }
  return draws[0]!.map((ofMeasure, measure) =>
    Array.from(ofMeasure, (observed, pair) => {
      if (Number.isNaN(observed)) return null;
      const values = draws.map((draw) => draw[measure]![pair]!).filter(Number.isFinite);
      const centre = meanOf(values);
      const reach = Math.abs(observed - centre) - TIE;
      return values.filter((value) => Math.abs(value - centre) >= reach).length / values.length;
    }),
  );
}

/** d3's shuffler, for one kind of array only, which keeps it quick. */
function shuffle(sequence: Int32Array, random: Random): void {
  for (let last = sequence.length - 1; last > 0; last--) {
    const other = (random() * (last + 1)) | 0;
    const held = sequence[last]!;
    sequence[last] = sequence[other]!;
    sequence[other] = held;
  }
}

function means(
  students: readonly FlatStudent[],
  tally: StepTally,
  measures: readonly Measure[],
): Float64Array[] {
  const sums = measures.map(() => new Sums(tally.states));
  for (const student of students) {
    tally.count(student);
    for (let at = 0; at < measures.length; at++) tally.addTo(sums[at]!, measures[at]!);
  }
  return sums.map(({ totals, defined }) => totals.map((total, pair) => total / defined[pair]!));
}

function likelihood(values: readonly number[]): Likelihood {
  return {
    students: values.length,
    mean: values.length > 0 ? meanOf(values) : null,
    test: oneSampleT(values),
  };
}

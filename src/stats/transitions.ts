import { range, sum } from "d3-array";
import { type Random, seededRandom } from "./random";
import { flatten, type Measure, StepTally, Sums } from "./step-tally";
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
const MOST_PERMUTATIONS = 9999;
/** The students' pools of shuffles together hold about this many observations. */
const POOLED_OBSERVATIONS = 5_000_000;
const POOL_SIZES = { least: 100, most: 2000 };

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

/** Enough for one strong effect to survive correction among all the pairs, and more where they are cheap. */
export function permutationCount(students: readonly Chains[], states: number): number {
  const usual = observationsIn(students) > 10_000 ? 999 : 4999;
  return Math.min(MOST_PERMUTATIONS, Math.max(usual, 25 * states ** 2 - 1));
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

/**
 * Each permutation picks one order for each student from a pool of that student's shuffles, so a large study needs far
 * fewer shuffles than permutations. The pool holds the observed order too, which keeps the test exact at any size.
 */
function permutationTests(
  students: readonly Chains[],
  states: number,
  measures: readonly Measure[],
  onProgress?: (share: number) => void,
): (number | null)[][] {
  const random = seededRandom(PERMUTATION_SEED);
  const tally = new StepTally(states);
  const count = 1 + permutationCount(students, states);
  const affordable = Math.ceil(POOLED_OBSERVATIONS / observationsIn(students));
  const poolSize = Math.max(POOL_SIZES.least, Math.min(POOL_SIZES.most, affordable));
  const tests = measures.map((measure) => ({
    measure,
    pool: new Sums(states, poolSize),
    draws: new Sums(states, count),
  }));
  for (const [done, student] of students.map(flatten).entries()) {
    for (const { pool } of tests) pool.clear();
    for (let order = 0; order < poolSize; order++) {
      if (order > 0) shuffle(student.sequence, random);
      tally.count(student);
      for (const { measure, pool } of tests) tally.addTo(pool, measure, order);
    }
    for (let draw = 0; draw < count; draw++) {
      const order = draw === 0 ? 0 : (random() * poolSize) | 0;
      for (const { pool, draws } of tests) draws.add(draw, pool, order);
    }
    if (done % 25 === 0) onProgress?.(done / students.length);
  }
  return tests.map(({ draws }) =>
    range(states * states).map((pair) => pOfFirst(range(count).map((draw) => draws.mean(draw, pair)))),
  );
}

function pOfFirst(draws: readonly number[]): number | null {
  if (Number.isNaN(draws[0])) return null;
  const values = draws.filter(Number.isFinite);
  const centre = meanOf(values);
  const reach = Math.abs(draws[0]! - centre) - TIE;
  return values.filter((value) => Math.abs(value - centre) >= reach).length / values.length;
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

function observationsIn(students: readonly Chains[]): number {
  return sum(students, (chains) => sum(chains, ({ length }) => length));
}

function likelihood(values: readonly number[]): Likelihood {
  return {
    students: values.length,
    mean: values.length > 0 ? meanOf(values) : null,
    test: oneSampleT(values),
  };
}

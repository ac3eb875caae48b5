import { range, sum } from "d3-array";
import { seededRandom } from "./random";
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
    for (const [index, pair] of pairs.entries()) {
      const [prev, next] = [Math.floor(index / states), index % states];
      const [L, Lstar] = [tally.L(prev, next), tally.Lstar(prev, next)];
      pair.count += tally.steps[index]!;
      if (Number.isFinite(L)) pair.L.push(L);
      if (Number.isFinite(Lstar)) pair.Lstar.push(Lstar);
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
  measure: Measure = "L",
): (number | null)[] {
  const random = seededRandom(PERMUTATION_SEED);
  const tally = new StepTally(states);
  const flat = students.map(flatten);
  const permutations = permutationCount(students);
  const draws = [means(flat, tally, measure)];
  for (let done = 0; done < permutations; done++) {
    for (const { sequence } of flat) {
      for (let last = sequence.length - 1; last > 0; last--) {
        const other = (random() * (last + 1)) | 0;
        const held = sequence[last]!;
        sequence[last] = sequence[other]!;
        sequence[other] = held;
      }
    }
    draws.push(means(flat, tally, measure));
    if (done % 50 === 0) onProgress?.(done / permutations);
  }
  return Array.from(draws[0]!, (observed, pair) => {
    if (Number.isNaN(observed)) return null;
    const values = draws.map((draw) => draw[pair]!).filter(Number.isFinite);
    const centre = meanOf(values);
    const reach = Math.abs(observed - centre) - TIE;
    return values.filter((value) => Math.abs(value - centre) >= reach).length / values.length;
  });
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
  const permuted = permutedP(students, states, onProgress, "Lstar");
  return transitions(students, states).map(({ Lstar }, pair) => {
    const p = pOrNull(Lstar.test);
    return p === null ? null : Math.max(p, permuted[pair] ?? 1);
  });
}

type Measure = "L" | "Lstar";

interface FlatStudent {
  sequence: Int32Array;
  /** The places in `sequence` that continue a chain. */
  links: Int32Array;
}

function flatten(chains: Chains): FlatStudent {
  const links: number[] = [];
  let start = 0;
  for (const { length } of chains) {
    for (let place = 1; place < length; place++) links.push(start + place);
    start += length;
  }
  return { sequence: Int32Array.from(chains.flat()), links: Int32Array.from(links) };
}

/** One student's transitions, counted. An undefined likelihood comes out as NaN or infinite. */
class StepTally {
  readonly states: number;
  readonly steps: Int32Array;
  readonly from: Int32Array;
  readonly #to: Int32Array;
  #total = 0;

  constructor(states: number) {
    this.states = states;
    this.steps = new Int32Array(states * states);
    this.from = new Int32Array(states);
    this.#to = new Int32Array(states);
  }

  count({ sequence, links }: FlatStudent): void {
    const { states, steps, from } = this;
    const to = this.#to;
    steps.fill(0);
    from.fill(0);
    to.fill(0);
    for (let index = 0; index < links.length; index++) {
      const prev = sequence[links[index]! - 1]!;
      const next = sequence[links[index]!]!;
      steps[prev * states + next]!++;
      from[prev]!++;
      to[next]!++;
    }
    this.#total = links.length;
  }

  L(prev: number, next: number): number {
    return aboveBase(
      this.steps[prev * this.states + next]! / this.from[prev]!,
      this.#to[next]! / this.#total,
    );
  }

  /** L over only the transitions that do not end in `prev`. */
  Lstar(prev: number, next: number): number {
    if (prev === next) return NaN;
    const leaving = this.from[prev]! - this.steps[prev * this.states + prev]!;
    const base = this.#to[next]! / (this.#total - this.#to[prev]!);
    return aboveBase(this.steps[prev * this.states + next]! / leaving, base);
  }
}

function aboveBase(conditional: number, base: number): number {
  return (conditional - base) / (1 - base);
}

function means(students: readonly FlatStudent[], tally: StepTally, measure: Measure): Float64Array {
  const { states } = tally;
  const totals = new Float64Array(states * states);
  const defined = new Int32Array(states * states);
  for (const student of students) {
    tally.count(student);
    for (let prev = 0; prev < states; prev++) {
      if (tally.from[prev] === 0) continue;
      for (let next = 0; next < states; next++) {
        const value = measure === "L" ? tally.L(prev, next) : tally.Lstar(prev, next);
        if (!Number.isFinite(value)) continue;
        totals[prev * states + next]! += value;
        defined[prev * states + next]!++;
      }
    }
  }
  return totals.map((total, pair) => total / defined[pair]!);
}

function likelihood(values: readonly number[]): Likelihood {
  return {
    students: values.length,
    mean: values.length > 0 ? meanOf(values) : null,
    test: oneSampleT(values),
  };
}

export type Measure = "L" | "Lstar";

export interface FlatStudent {
  sequence: Int32Array;
  /** The places in `sequence` that continue a chain. */
  links: Int32Array;
}

export function flatten(chains: readonly (readonly number[])[]): FlatStudent {
  const links: number[] = [];
  let start = 0;
  for (const { length } of chains) {
    for (let place = 1; place < length; place++) links.push(start + place);
    start += length;
  }
  return { sequence: Int32Array.from(chains.flat()), links: Int32Array.from(links) };
}

/** Rows that hold, for each pair of states, the sum of students' likelihoods and for how many students it is defined. */
export class Sums {
  readonly totals: Float64Array;
  readonly defined: Int32Array;
  readonly #pairs: number;

  constructor(states: number, rows = 1) {
    this.#pairs = states * states;
    this.totals = new Float64Array(rows * this.#pairs);
    this.defined = new Int32Array(rows * this.#pairs);
  }

  clear(): void {
    this.totals.fill(0);
    this.defined.fill(0);
  }

  add(row: number, source: Sums, sourceRow: number): void {
    const pairs = this.#pairs;
    for (let to = row * pairs, from = sourceRow * pairs, end = to + pairs; to < end; to++, from++) {
      this.totals[to]! += source.totals[from]!;
      this.defined[to]! += source.defined[from]!;
    }
  }

  /** NaN where no student has the pair. */
  mean(row: number, pair: number): number {
    return this.totals[row * this.#pairs + pair]! / this.defined[row * this.#pairs + pair]!;
  }
}

/** One student's transitions, counted. */
export class StepTally {
  readonly states: number;
  readonly steps: Int32Array;
  readonly #from: Int32Array;
  readonly #to: Int32Array;
  /** The three above, so that one call clears them. */
  readonly #counts: Int32Array;
  #total = 0;

  constructor(states: number) {
    this.states = states;
    this.#counts = new Int32Array(states * (states + 2));
    this.#from = this.#counts.subarray(0, states);
    this.#to = this.#counts.subarray(states, 2 * states);
    this.steps = this.#counts.subarray(2 * states);
  }

  count({ sequence, links }: FlatStudent): void {
    const { states, steps } = this;
    const from = this.#from;
    const to = this.#to;
    this.#counts.fill(0);
    for (let index = 0; index < links.length; index++) {
      const prev = sequence[links[index]! - 1]!;
      const next = sequence[links[index]!]!;
      steps[prev * states + next]!++;
      from[prev]!++;
      to[next]!++;
    }
    this.#total = links.length;
  }

  /**
   * L = (steps / leaving - to / all) / (1 - to / all), multiplied out to whole numbers and one division.
   * L* is the same over only the transitions that do not end in `prev`.
   */
  addTo({ totals, defined }: Sums, measure: Measure, sumsRow = 0): void {
    const { states, steps } = this;
    const to = this.#to;
    const isStar = measure === "Lstar";
    for (let prev = 0; prev < states; prev++) {
      const row = prev * states;
      const leaving = this.#from[prev]! - (isStar ? steps[row + prev]! : 0);
      if (leaving === 0) continue;
      const all = this.#total - (isStar ? to[prev]! : 0);
      for (let next = 0; next < states; next++) {
        const arriving = to[next]!;
        if (arriving === all || (isStar && next === prev)) continue;
        const place = sumsRow * steps.length + row + next;
        totals[place]! += (steps[row + next]! * all - arriving * leaving) / (leaving * (all - arriving));
        defined[place]!++;
      }
    }
  }
}

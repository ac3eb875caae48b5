import { sort, sum } from "d3-array";
import type { Chains } from "./transitions";

export interface StepPattern {
  states: number[];
  count: number;
  students: number;
  /** The count if each student's states were drawn independently, at that student's own rates. */
  expected: number;
}

/** The commonest runs of `length` observations in a row. Runs overlap: five observations hold three runs of three. */
export function commonPatterns(students: readonly Chains[], length: number, most: number): StepPattern[] {
  const found = new Map<string, { states: number[]; count: number; students: Set<Chains> }>();
  for (const chains of students) {
    for (const states of chains.flatMap((chain) => runsOf(chain, length))) {
      const key = states.join();
      let pattern = found.get(key);
      if (!pattern) found.set(key, (pattern = { states, count: 0, students: new Set() }));
      pattern.count++;
      pattern.students.add(chains);
    }
  }
  const rates = students.map((chains) => {
    const all = chains.flat();
    const shares: number[] = [];
    for (const state of all) shares[state] = (shares[state] ?? 0) + 1 / all.length;
    return { shares, runs: sum(chains, (chain) => Math.max(0, chain.length - length + 1)) };
  });
  return sort(
    found,
    ([, { count }]) => -count,
    ([key]) => key,
  )
    .slice(0, most)
    .map(([, { states, count, students: showing }]) => ({
      states,
      count,
      students: showing.size,
      expected: sum(rates, ({ shares, runs }) =>
        states.reduce((part, state) => part * (shares[state] ?? 0), runs),
      ),
    }));
}

export function runsOf<Item>(chain: readonly Item[], length: number): Item[][] {
  return chain.slice(length - 1).map((_, start) => chain.slice(start, start + length));
}

import { max, sum } from "d3-array";
import { runningPath } from "./backend";
import type { Links, Packing } from "./kernels/path";

/** The sequences of a batch that share their weights. */
export interface Group {
  /** Measured steps, which may be none. */
  lengths: readonly number[];
  /** The most that a sequence could have in any batch. */
  steps: number;
}

/** Lays the sequences end to end, group after group, so that padding and missing steps cost no work. */
export function pack(groups: readonly Group[]): Packing {
  const bounds = [0];
  const starts: number[] = [];
  let used = 0;
  for (const { lengths } of groups) {
    for (const length of lengths) {
      starts.push(used);
      used += even(length);
    }
    bounds.push(used);
  }
  // A tensor with no rows is more than some ops can take.
  if (used === 0) bounds[groups.length] = used = 2;
  return {
    rows: runningPath().hasFixedShapes
      ? sum(groups, ({ lengths, steps }) => lengths.length * even(steps))
      : used,
    groups: bounds,
    starts,
    lengths: groups.flatMap(({ lengths }) => lengths),
    mostSteps: even(max(groups, ({ steps }) => steps)!),
  };
}

/** A link for each measured step of a packing. `ends` gives the row that it leads to, the row it comes from, and its share. */
export function linkSteps(
  { starts, lengths }: Packing,
  ends: (
    row: number,
    sequence: number,
    step: number,
    link: (to: number, from: number, share?: number) => void,
  ) => void,
): Links {
  const links = { to: [] as number[], from: [] as number[], shares: [] as number[] };
  const link = (to: number, from: number, share = 1): void => {
    links.to.push(to);
    links.from.push(from);
    links.shares.push(share);
  };
  for (const [sequence, start] of starts.entries()) {
    for (let step = 0; step < lengths[sequence]!; step++) ends(start + step, sequence, step, link);
  }
  return links;
}

function even(count: number): number {
  return count + (count % 2);
}

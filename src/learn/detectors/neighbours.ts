import { mean, range } from "d3-array";
import { valueOrNull } from "../../stats/estimate";
import { rocAuc } from "../../stats/roc-auc";
import { type Case, type Learner, nextWidth, type Sample } from "./sample";

export interface Neighbours {
  kind: "neighbours";
  k: number;
  cases: Sample;
}

const KS = [5, 11, 21, 41, 81];

/** Further outputs cannot change who is nearest. All that they change is the choice of k. */
export const neighboursLearner: Learner<Neighbours> = {
  settings: KS.map((k) => `${k} neighbours`),
  tryAll(training, held) {
    const found = held.map(({ x }) => nearest(training, x, KS.at(-1)!));
    return KS.map((k) => ({
      scores: found.map((cases) => vote(cases, k, ({ y }) => y)),
      nextAuc: mean(range(nextWidth(training)), (state) => {
        const scored = held.flatMap(({ next }, at) =>
          next
            ? { isPositive: next[state] === 1, score: vote(found[at]!, k, (each) => each.next?.[state]) }
            : [],
        );
        return valueOrNull(rocAuc(scored));
      }),
    }));
  },
  fit: (cases, setting) => ({ kind: "neighbours", k: KS[setting]!, cases }),
};

/** The share of the k nearest cases, by Euclidean distance, that are positive. Each clone is a neighbour. */
export function neighboursScore({ k, cases }: Neighbours, x: Float64Array): number {
  return vote(nearest(cases, x, k), k, ({ y }) => y);
}

function nearest(cases: Sample, x: Float64Array, count: number): Case[] {
  const distances = new Float64Array(count).fill(Infinity);
  const positions = new Int32Array(count);
  for (let position = 0; position < cases.length; position++) {
    const other = cases[position]!.x;
    let distance = 0;
    for (let at = 0; at < x.length; at++) {
      const gap = x[at]! - other[at]!;
      distance += gap * gap;
    }
    let place = count - 1;
    if (distance >= distances[place]!) continue;
    for (; place > 0 && distances[place - 1]! > distance; place--) {
      distances[place] = distances[place - 1]!;
      positions[place] = positions[place - 1]!;
    }
    distances[place] = distance;
    positions[place] = position;
  }
  return Array.from(positions.subarray(0, cases.length), (position) => cases[position]!);
}

function vote(nearestFirst: Sample, k: number, valueOf: (neighbour: Case) => number | undefined): number {
  let [left, votes, total] = [k, 0, 0];
  for (const neighbour of nearestFirst) {
    const copies = Math.min(left, neighbour.copies);
    const value = valueOf(neighbour);
    if (value !== undefined) {
      votes += copies;
      total += copies * value;
    }
    if ((left -= copies) === 0) break;
  }
  return votes === 0 ? 0 : total / votes;
}

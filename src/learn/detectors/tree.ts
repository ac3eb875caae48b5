import type { Random } from "../../stats/random";
import { type BinnedColumn, binnedColumns, BINS } from "./bins";
import { nextWidth, type Sample } from "./sample";

/**
 * Nodes in depth-first order, three numbers each. A split is its column, its threshold and where its right child
 * starts; its left child follows it. A leaf is -1, its value and 0.
 */
export type Tree = number[];

export interface TreeShape {
  /** Columns tried at each split. */
  tried: number;
  /** The least weight that a leaf may hold. */
  leafWeight: number;
  depth: number;
  /** One random threshold for each column, as in extremely randomised trees, in place of the best. */
  isRandom: boolean;
  /** Added to a node's weight, which shrinks the values of light leaves. */
  shrinkage: number;
}

const LEAF = -1;

export function treeValue(tree: Tree, x: Float64Array): number {
  let at = 0;
  while (tree[at]! >= 0) at = x[tree[at]!]! <= tree[at + 1]! ? at + 3 : tree[at + 2]!;
  return tree[at + 1]!;
}

/**
 * Grows regression trees on one sample, splitting between its bins. A split lowers the squared error summed over the
 * outputs, which for outputs of 0 and 1 is the Gini criterion.
 */
export class TreeGrower {
  /** Each case's weight in the next tree. 0 leaves it out. */
  readonly weights: Float64Array;
  /** Each case's target times its weight. */
  readonly targets: Float64Array;
  readonly #shape: TreeShape;
  readonly #random: Random;
  readonly #columns: BinnedColumn[];
  readonly #order: Int32Array;
  readonly #rows: Int32Array;
  readonly #next: NextOutputs | null;
  /** Weight and target, summed by bin. All zero between uses. */
  readonly #histogram = new Float64Array(2 * BINS);
  #node = { from: 0, to: 0, weight: 0, target: 0 };
  readonly #best = { merit: -Infinity, column: LEAF, bin: 0 };

  constructor(sample: Sample, shape: TreeShape, random: Random) {
    this.weights = new Float64Array(sample.length);
    this.targets = new Float64Array(sample.length);
    this.#shape = shape;
    this.#random = random;
    this.#columns = binnedColumns(sample);
    this.#order = Int32Array.from(this.#columns.keys());
    this.#rows = new Int32Array(sample.length);
    this.#next = nextWidth(sample) > 0 ? new NextOutputs(sample, this.weights) : null;
  }

  grow(): Tree {
    let count = 0;
    for (let row = 0; row < this.weights.length; row++) if (this.weights[row]! > 0) this.#rows[count++] = row;
    const tree: Tree = [];
    this.#branch(tree, 0, count, this.#shape.depth);
    return tree;
  }

  #branch(tree: Tree, from: number, to: number, depth: number): void {
    const { leafWeight, shrinkage } = this.#shape;
    const { weights, targets } = this;
    const rows = this.#rows;
    let weight = 0;
    let target = 0;
    for (let at = from; at < to; at++) {
      weight += weights[rows[at]!]!;
      target += targets[rows[at]!]!;
    }
    const isNextPure = this.#next?.enter(rows, from, to) ?? true;
    const isPure = isNextPure && (target === 0 || target === weight);
    this.#node = { from, to, weight, target };
    if (depth === 0 || weight < 2 * leafWeight || isPure || !this.#findSplit()) {
      tree.push(LEAF, Math.round((1e4 * target) / (weight + shrinkage)) / 1e4, 0);
      return;
    }
    const { column, bin } = this.#best;
    const { bins, thresholds } = this.#columns[column]!;
    let middle = from;
    for (let at = from; at < to; at++) {
      const row = rows[at]!;
      rows[at] = rows[middle]!;
      rows[middle] = row;
      // 1 where the row goes left. A branch here would be mispredicted half the time.
      middle += (bins[row]! - bin - 1) >>> 31;
    }
    const right = tree.push(column, thresholds[bin]!, 0) - 1;
    this.#branch(tree, from, middle, depth - 1);
    tree[right] = tree.length;
    this.#branch(tree, middle, to, depth - 1);
  }

  /** A column that is constant in the node does not count as tried. */
  #findSplit(): boolean {
    const order = this.#order;
    this.#best.merit = -Infinity;
    for (let drawn = 0, tried = 0; drawn < order.length && tried < this.#shape.tried; drawn++) {
      const pick = drawn + Math.floor(this.#random() * (order.length - drawn));
      const column = order[pick]!;
      order[pick] = order[drawn]!;
      order[drawn] = column;
      const filled = this.#fillHistogram(this.#columns[column]!.bins);
      if (filled & (filled - 1)) tried++;
      this.#scan(column, filled);
    }
    return this.#best.merit > -Infinity;
  }

  /** Returns a bit for each bin that holds a case. */
  #fillHistogram(bins: Uint8Array): number {
    const { weights, targets } = this;
    const { from, to } = this.#node;
    const rows = this.#rows;
    const histogram = this.#histogram;
    let filled = 0;
    for (let at = from; at < to; at++) {
      const row = rows[at]!;
      const bin = bins[row]!;
      histogram[2 * bin]! += weights[row]!;
      histogram[2 * bin + 1]! += targets[row]!;
      filled |= 1 << bin;
    }
    this.#next?.fill(bins, rows, from, to);
    return filled;
  }

  /** Empties the histogram from the left, and keeps the best split so far. */
  #scan(column: number, filled: number): void {
    const { leafWeight, shrinkage, isRandom } = this.#shape;
    const { weight, target } = this.#node;
    const histogram = this.#histogram;
    const best = this.#best;
    const lowest = lowestBit(filled);
    const drawn = isRandom ? lowest + Math.floor(this.#random() * (31 - Math.clz32(filled) - lowest)) : 0;
    let leftWeight = 0;
    let leftTarget = 0;
    for (let rest = filled; rest !== 0;) {
      const bin = lowestBit(rest);
      rest &= rest - 1;
      leftWeight += histogram[2 * bin]!;
      leftTarget += histogram[2 * bin + 1]!;
      histogram[2 * bin] = histogram[2 * bin + 1] = 0;
      const nextMerit = this.#next ? this.#next.moveLeft(bin) : 0;
      if (rest === 0 || leftWeight < leafWeight || weight - leftWeight < leafWeight) continue;
      if (isRandom && (drawn < bin || drawn >= lowestBit(rest))) continue;
      const rightTarget = target - leftTarget;
      const merit =
        nextMerit +
        (leftTarget * leftTarget) / (leftWeight + shrinkage) +
        (rightTarget * rightTarget) / (weight - leftWeight + shrinkage);
      if (merit <= best.merit) continue;
      best.merit = merit;
      best.column = column;
      // Midway across the bins that the node leaves empty.
      best.bin = isRandom ? drawn : (bin + lowestBit(rest) - 1) >> 1;
    }
  }
}

/** The sums that a multi-task tree keeps beside its own: the weight of the cases with a next state, then each state's. */
class NextOutputs {
  readonly #weights: Float64Array;
  /** For each case, the sums to which it adds its weight. */
  readonly #sumsOf: number[][];
  readonly #histogram: Float64Array;
  readonly #left: Float64Array;
  readonly #total: Float64Array;

  constructor(sample: Sample, weights: Float64Array) {
    const size = 1 + nextWidth(sample);
    this.#weights = weights;
    this.#sumsOf = sample.map(({ next }) => (next ? [1, ...next].flatMap((is, at) => (is ? at : [])) : []));
    this.#histogram = new Float64Array(BINS * size);
    this.#left = new Float64Array(size);
    this.#total = new Float64Array(size);
  }

  /** Starts on a node, and says whether all of its cases have the same next state. */
  enter(rows: Int32Array, from: number, to: number): boolean {
    const total = this.#total.fill(0);
    for (let at = from; at < to; at++)
      for (const sum of this.#sumsOf[rows[at]!]!) total[sum]! += this.#weights[rows[at]!]!;
    return total.every((sum) => sum === 0 || sum === total[0]);
  }

  fill(bins: Uint8Array, rows: Int32Array, from: number, to: number): void {
    const size = this.#left.fill(0).length;
    for (let at = from; at < to; at++) {
      const row = rows[at]!;
      for (const sum of this.#sumsOf[row]!) this.#histogram[bins[row]! * size + sum]! += this.#weights[row]!;
    }
  }

  /** Moves a bin to the left of the split, and returns what these outputs then add to its merit. */
  moveLeft(bin: number): number {
    const left = this.#left;
    const total = this.#total;
    let leftSquares = 0;
    let rightSquares = 0;
    for (let sum = 0, at = bin * left.length; sum < left.length; sum++, at++) {
      left[sum]! += this.#histogram[at]!;
      this.#histogram[at] = 0;
      if (sum === 0) continue;
      leftSquares += left[sum]! * left[sum]!;
      rightSquares += (total[sum]! - left[sum]!) * (total[sum]! - left[sum]!);
    }
    return leftSquares / (left[0]! || 1) + rightSquares / (total[0]! - left[0]! || 1);
  }
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

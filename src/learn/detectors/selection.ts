import { mean, range, sort } from "d3-array";
import { seededRandom, shuffled } from "../../stats/random";
import { INNER_FOLDS } from "./examples";
import { type Moments, momentsOf } from "./moments";
import { type Sample, widthOf } from "./sample";

const ORDERS = 100;
const KEPT_FEATURES = 10;
/** One pass stops once it holds this many. */
const LONGEST_PASS = 20;
const RIDGE = 10;

/**
 * Forward selection in 100 random orders, and the ten columns that it chose most often. A pass keeps each column that
 * lowers a ridge regression's squared error on the inner folds. The columns must be standardised.
 */
export function selectFeatures(sample: Sample, innerFolds: readonly number[], seed: number): number[] {
  const width = widthOf(sample);
  if (width <= KEPT_FEATURES) return range(width);
  const rate = mean(sample, ({ y }) => y)!;
  const rows = sample.map(({ x, y }) => ({ x, targets: [y - rate], weight: 1 }));
  const held = range(INNER_FOLDS).map((fold) =>
    momentsOf(
      rows.filter((_, at) => innerFolds[at] === fold),
      width,
      1,
    ),
  );
  const ridges = held.map(
    (own) => new GrowingRidge(added(held.filter((other) => other !== own)), own, width),
  );

  const random = seededRandom(seed);
  const times = range(width).fill(0);
  const gains = range(width).fill(0);
  for (let order = 0; order < ORDERS; order++) {
    const chosen: number[] = [];
    for (const ridge of ridges) ridge.clear();
    for (const column of shuffled(range(width), random)) {
      let gain = 0;
      for (const ridge of ridges) gain += ridge.gainFrom(column, chosen);
      if (gain <= 0) continue;
      times[column]!++;
      gains[column]! += gain;
      if (chosen.push(column) === LONGEST_PASS) break;
      for (const ridge of ridges) ridge.keepLast(chosen.length);
    }
  }
  return sort(
    range(width),
    (column) => -times[column]!,
    (column) => -gains[column]!,
  ).slice(0, KEPT_FEATURES);
}

function added([first, ...others]: Moments[]): Moments {
  const total = (part: (moments: Moments) => Float64Array): Float64Array =>
    others.reduce((sums, other) => sums.map((value, at) => value + part(other)[at]!), part(first!));
  return { gram: total(({ gram }) => gram), cross: [total(({ cross }) => cross[0]!)] };
}

/** A ridge regression that grows along conjugate directions, so trying a column costs k², not k³, and no rows. */
class GrowingRidge {
  readonly #training: Moments;
  readonly #held: Moments;
  readonly #width: number;
  readonly #directions = range(LONGEST_PASS).map(() => new Float64Array(LONGEST_PASS));
  readonly #weights = new Float64Array(LONGEST_PASS);
  #step = 0;

  constructor(training: Moments, held: Moments, width: number) {
    this.#training = training;
    this.#held = held;
    this.#width = width;
  }

  clear(): void {
    this.#weights.fill(0);
  }

  /** By how much the held-out squared error would fall. */
  gainFrom(column: number, chosen: readonly number[]): number {
    const size = chosen.length;
    const { gram, cross } = this.#training;
    const row = column * this.#width;
    const direction = this.#directions[size]!.fill(0);
    direction[size] = 1;
    let curvature = gram[row + column]! + RIDGE;
    let slope = cross[0]![column]!;
    for (let i = 0; i < size; i++) {
      const earlier = this.#directions[i]!;
      let overlap = 0;
      for (let j = 0; j <= i; j++) overlap += earlier[j]! * gram[row + chosen[j]!]!;
      for (let j = 0; j <= i; j++) direction[j]! -= overlap * earlier[j]!;
      curvature -= overlap * overlap;
      slope -= this.#weights[i]! * gram[row + chosen[i]!]!;
    }
    const length = Math.sqrt(curvature);
    for (let i = 0; i <= size; i++) direction[i]! /= length;
    this.#step = slope / length;
    return this.#heldGain(column, chosen);
  }

  keepLast(size: number): void {
    const direction = this.#directions[size - 1]!;
    for (let i = 0; i < size; i++) this.#weights[i]! += this.#step * direction[i]!;
  }

  #heldGain(column: number, chosen: readonly number[]): number {
    const size = chosen.length;
    const { gram, cross } = this.#held;
    const direction = this.#directions[size]!;
    const step = this.#step;
    const weights = this.#weights;
    let gain = 0;
    for (let i = 0; i <= size; i++) {
      const own = i < size ? chosen[i]! : column;
      const row = own * this.#width;
      let fitted = gram[row + column]! * step * direction[size]!;
      for (let j = 0; j < size; j++)
        fitted += gram[row + chosen[j]!]! * (2 * weights[j]! + step * direction[j]!);
      gain += step * direction[i]! * (2 * cross[0]![own]! - fitted);
    }
    return gain;
  }
}

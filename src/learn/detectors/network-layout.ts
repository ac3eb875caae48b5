import { range } from "d3-array";

export interface NetworkShape {
  /** `connected` has one tower with two heads. `cross-stitch` has a tower for each task, mixed after every layer. */
  wiring: "single" | "connected" | "cross-stitch";
  /** Each task's loss is weighted by a learned log variance (Kendall, Gal and Cipolla 2018). */
  isWeighted: boolean;
  inputs: number;
  layers: number;
  units: number;
  /** Outputs of the second task. 0 for `single`. */
  nextStates: number;
}

/** Positions in the one array that holds all of a network's weights. A matrix is inputs by outputs. */
export interface Dense {
  matrix: number;
  bias: number;
  inputs: number;
  outputs: number;
}

export interface Layout {
  /** By layer, then by tower. */
  hidden: Dense[][];
  /** The present state's, then the next state's. */
  heads: Dense[];
  /** For each layer, a 2 by 2 matrix whose row is the tower that it feeds. */
  stitches: number[];
  /** One for each task. */
  logVariances: number[];
  size: number;
}

export function layoutOf({ wiring, isWeighted, inputs, layers, units, nextStates }: NetworkShape): Layout {
  let size = 0;
  const take = (count: number): number => (size += count) - count;
  const dense = (from: number, to: number): Dense => ({
    matrix: take(from * to),
    bias: take(to),
    inputs: from,
    outputs: to,
  });
  const isStitched = wiring === "cross-stitch";
  return {
    hidden: range(layers).map((layer) =>
      range(isStitched ? 2 : 1).map(() => dense(layer === 0 ? inputs : units, units)),
    ),
    heads: (wiring === "single" ? [1] : [1, nextStates]).map((outputs) => dense(units, outputs)),
    stitches: range(isStitched ? layers : 0).map(() => take(4)),
    logVariances: range(isWeighted ? 2 : 0).map(() => take(1)),
    size,
  };
}

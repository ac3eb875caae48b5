import type { Tensor } from "@tensorflow/tfjs";

/**
 * Rows from `groups[i]` up to `groups[i + 1]` use the weights at index i, so that several networks of one shape run as
 * one. Every group starts on an even row. Rows past the last group are never computed, and stay zero.
 */
export type Groups = readonly number[];

/** Where each sequence of a batch lies among the rows of a matrix. It has a row for each measured step only. */
export interface Packing {
  rows: number;
  groups: Groups;
  /** Even, because WebGL keeps two rows in a texel. The spare row after a sequence of odd length is ignored. */
  starts: readonly number[];
  lengths: readonly number[];
  /** The most steps that a sequence could have in any batch. */
  mostSteps: number;
}

/** Sequence i of `asking` attends to sequence i of `asked`. */
export interface Meeting {
  heads: number;
  asking: Packing;
  asked: Packing;
}

/** Row `to[i]` of the result gains `shares[i]` times row `from[i]` of the input. */
export interface Links {
  to: readonly number[];
  from: readonly number[];
  shares: readonly number[];
}

/** An element is dropped by a hash of the seed and its index, so no mask is stored and every backend drops the same. */
export interface Dropout {
  rate: number;
  seed: number;
}

export interface Thinning {
  /** Lets an element through only where this is above zero. */
  gate?: Tensor;
  dropout?: Dropout;
  /** Added last. */
  addend?: Tensor;
}

/** What a backend supplies to ../ops.ts. Inputs are matrices. Weights are groups by inputs (or 1) by outputs. */
export interface Path {
  /** WebGL compiles a shader for each shape, so its matrices have room for the fullest batch. */
  hasFixedShapes: boolean;
  /** Copies the tensors' values end to end. */
  readInto: (values: Float32Array, tensors: readonly Tensor[]) => void;
  linear: (x: Tensor, weight: Tensor, bias: Tensor, groups: Groups) => Tensor;
  linearGradients: (dy: Tensor, x: Tensor, weight: Tensor, groups: Groups) => [dx: Tensor, dWeight: Tensor];
  columnSums: (x: Tensor, groups: Groups) => Tensor;
  thin: (x: Tensor, thinning: Thinning) => Tensor;
  norm: (x: Tensor, gain: Tensor, bias: Tensor, groups: Groups) => Tensor;
  normGradients: (dy: Tensor, x: Tensor, gain: Tensor, groups: Groups) => [dx: Tensor, dGain: Tensor];
  attention: (queries: Tensor, pairs: Tensor, meeting: Meeting) => Tensor;
  attentionGradients: (
    dy: Tensor,
    queries: Tensor,
    pairs: Tensor,
    meeting: Meeting,
  ) => [dQueries: Tensor, dPairs: Tensor];
  mix: (x: Tensor, links: Links, rows: number) => Tensor;
}

export function rowsOf(matrix: Tensor): number {
  return matrix.shape.at(-2)!;
}

export function columnsOf(matrix: Tensor): number {
  return matrix.shape.at(-1)!;
}

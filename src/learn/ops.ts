import * as tf from "@tensorflow/tfjs";
import { runningPath } from "./backend";
import { columnsOf, type Dropout, type Groups, type Links, type Meeting, rowsOf } from "./kernels/path";

// Every model is written on these. Each has its gradient written out, on kernels that both backends supply.
// A batch of sequences is a matrix with a row for each step: see packing.ts.

export interface LinearOptions {
  /** By default every row has the same weights. */
  groups?: Groups;
  /** Applied after dropout. A ReLU may as well come first. */
  finish?: "relu" | { residual: tf.Tensor };
  dropout?: Dropout;
}

/** `weight` is groups by inputs by outputs, and `bias` groups by 1 by outputs. */
export function linear(
  input: tf.Tensor,
  weight: tf.Tensor,
  bias: tf.Tensor,
  { groups = [0, rowsOf(input)], finish, dropout }: LinearOptions = {},
): tf.Tensor {
  const path = runningPath();
  const isRectified = finish === "relu";
  const addend = isRectified ? undefined : finish?.residual;
  if (addend)
    tf.util.assertShapesMatch(
      addend.shape,
      [rowsOf(input), columnsOf(weight)],
      "The residual does not fit. ",
    );
  return withGradient([input, weight, bias, ...(addend ? [addend] : [])], () => {
    const plain = path.linear(input, weight, bias, groups);
    const value =
      finish || dropout
        ? path.thin(plain, { gate: isRectified ? plain : undefined, dropout, addend })
        : plain;
    return {
      value,
      saved: [input, weight, ...(isRectified ? [value] : [])] as const,
      gradient(dy, [x, w, gate]) {
        const dPlain = gate || dropout ? path.thin(dy, { gate, dropout }) : dy;
        const own = [...path.linearGradients(dPlain, x, w, groups), path.columnSums(dPlain, groups)];
        return addend ? [...own, dy.clone()] : own;
      },
    };
  });
}

/** `gain` and `bias` are groups by 1 by columns. */
export function layerNorm(
  input: tf.Tensor,
  gain: tf.Tensor,
  bias: tf.Tensor,
  groups: Groups = [0, rowsOf(input)],
): tf.Tensor {
  const path = runningPath();
  return withGradient([input, gain, bias], () => ({
    value: path.norm(input, gain, bias, groups),
    saved: [input, gain] as const,
    gradient: (dy, [x, g]) => [...path.normGradients(dy, x, g, groups), path.columnSums(dy, groups)],
  }));
}

/** Scaled dot-product attention. A row of `pairs` is a key and then its value. With no key to ask, the result is zero. */
export function attention(queries: tf.Tensor, pairs: tf.Tensor, meeting: Meeting): tf.Tensor {
  const path = runningPath();
  const width = columnsOf(queries);
  // WebGL keeps two columns in a texel, and they must be of one head.
  if (width % (2 * meeting.heads) !== 0) {
    throw new Error(
      `A width of ${width} does not suit ${meeting.heads} heads. Use a multiple of ${2 * meeting.heads}.`,
    );
  }
  return withGradient([queries, pairs], () => ({
    value: path.attention(queries, pairs, meeting),
    saved: [queries, pairs] as const,
    gradient: (dy, [q, p]) => path.attentionGradients(dy, q, p, meeting),
  }));
}

/** Copies, regroups or averages rows into a matrix of `rows` rows. One that no link leads to is zero. */
export function mixRows(input: tf.Tensor, links: Links, rows: number): tf.Tensor {
  const path = runningPath();
  return withGradient([input], () => ({
    value: path.mix(input, links, rows),
    saved: [],
    gradient: (dy) => [path.mix(dy, { ...links, to: links.from, from: links.to }, rowsOf(input))],
  }));
}

export function dropout(input: tf.Tensor, noise: Dropout): tf.Tensor {
  const path = runningPath();
  return withGradient([input], () => ({
    value: path.thin(input, { dropout: noise }),
    saved: [],
    gradient: (dy) => [path.thin(dy, { dropout: noise })],
  }));
}

interface Differentiated<Saved> {
  value: tf.Tensor;
  /** Kept for `gradient`. Every other tensor of the forward pass is freed. */
  saved: Saved;
  /** One for each input. */
  gradient: (dy: tf.Tensor, saved: Saved) => tf.Tensor[];
}

function withGradient<Saved extends readonly tf.Tensor[]>(
  inputs: tf.Tensor[],
  forward: () => Differentiated<Saved>,
): tf.Tensor {
  // The kernels read raw memory, where anything else would be taken for numbers that it is not.
  if (inputs[0]!.rank !== 2 || inputs.some(({ dtype }) => dtype !== "float32")) {
    throw new Error("A layer takes a matrix of 32-bit floats.");
  }
  return tf.customGrad((...args) => {
    const { value, saved, gradient } = forward();
    (args.at(-1) as tf.GradSaveFunc)([...saved]);
    return {
      value,
      gradFunc(dy, kept) {
        const gradients = tf.tidy(() => gradient(dy, kept as unknown as Saved));
        // Freed now and not after the whole pass, so that the next gradients reuse memory that is still in the cache.
        tf.dispose(kept);
        return gradients;
      },
    };
  })(...inputs);
}

import * as tf from "@tensorflow/tfjs";

// Every model is written on these. Each has its gradient written out: that halves WebGL's draw calls, and lets one
// kernel replace an op without touching a model. A batch of sequences is a matrix with a row for each step.

/** Which steps of each sequence in a batch were measured: 1 or 0, sequence by sequence. */
export interface Mask {
  sequences: number;
  steps: number;
  present: Float32Array;
}

const NORM_EPSILON = 1e-5;
/** Far enough down to vanish in a softmax, and small enough for 16-bit textures. */
const MASKED_SCORE = -1e4;

export function linear(input: tf.Tensor, weight: tf.Tensor, bias: tf.Tensor): tf.Tensor {
  return withGradient([input, weight, bias], () => ({
    value: tf.fused.matMul({ a: input, b: weight, bias }),
    saved: [input, weight] as const,
    gradient: (dy, [x, w]) => [product(dy, w, "second"), product(x, dy, "first"), dy.sum(0)],
  }));
}

export function layerNorm(input: tf.Tensor, gain: tf.Tensor, bias: tf.Tensor): tf.Tensor {
  return withGradient([input, gain, bias], () => {
    const centred = input.sub(input.mean(1, true));
    const inverseSd = centred.square().mean(1, true).add(NORM_EPSILON).rsqrt();
    const normal = centred.mul(inverseSd);
    return {
      value: normal.mul(gain).add(bias),
      saved: [normal, inverseSd, gain] as const,
      gradient: (dy, [z, scale, g]) => {
        const dz = dy.mul(g);
        const dx = dz.sub(dz.mean(1, true)).sub(z.mul(dz.mul(z).mean(1, true)));
        return [dx.mul(scale), dy.mul(z).sum(0), dy.sum(0)];
      },
    };
  });
}

/** Scaled dot-product attention over the keys that `mask` allows. Where it allows none, the result is zero. */
export function attention(
  query: tf.Tensor,
  key: tf.Tensor,
  value: tf.Tensor,
  heads: number,
  mask: Mask,
): tf.Tensor {
  const { sequences, steps } = mask;
  const width = query.shape[1]!;
  const size = width / heads;
  const scale = 1 / Math.sqrt(size);
  const split = (rows: tf.Tensor): tf.Tensor =>
    rows
      .reshape([sequences, -1, heads, size])
      .transpose([0, 2, 1, 3])
      .reshape([sequences * heads, -1, size]);
  const join = (parts: tf.Tensor): tf.Tensor =>
    parts.reshape([sequences, heads, -1, size]).transpose([0, 2, 1, 3]).reshape([-1, width]);
  const perHead = (allowed: number, masked: number): tf.Tensor => {
    const values = new Float32Array(sequences * heads * steps).map((_, index) => {
      const sequence = Math.floor(index / (heads * steps));
      return mask.present[sequence * steps + (index % steps)] ? allowed : masked;
    });
    return tf.tensor(values, [sequences * heads, 1, steps]);
  };

  return withGradient([query, key, value], () => {
    const inputs = [split(query.mul(scale)), split(key), split(value)] as const;
    const scores = product(inputs[0], inputs[1], "second").add(perHead(0, MASKED_SCORE));
    const weights = scores.softmax().mul(perHead(1, 0));
    return {
      value: join(weights.matMul(inputs[2])),
      saved: [...inputs, weights] as const,
      gradient: (dy, [q, k, v, p]) => {
        const dOut = split(dy);
        const weighted = product(dOut, v, "second").mul(p);
        const dScores = weighted.sub(p.mul(weighted.sum(2, true)));
        const dQuery = join(dScores.matMul(k)).mul(scale);
        return [dQuery, join(product(dScores, q, "first")), join(product(p, dOut, "first"))];
      },
    };
  });
}

/** Each sequence's mean over its measured steps, or zero where it has none. */
export function maskedMean(rows: tf.Tensor, { sequences, steps, present }: Mask): tf.Tensor {
  const shares = present.slice();
  for (let start = 0; start < shares.length; start += steps) {
    const sequence = shares.subarray(start, start + steps);
    const count = sequence.reduce((total, one) => total + one, 0);
    sequence.set(sequence.map((one) => one / Math.max(1, count)));
  }
  return tf
    .matMul(tf.tensor(shares, [sequences, 1, steps]), rows.reshape([sequences, steps, -1]))
    .reshape([sequences, -1]);
}

/** The mask comes from `random`, so a seed gives the same one on every backend. */
export function dropout(input: tf.Tensor, rate: number, random: () => number): tf.Tensor {
  const kept = new Float32Array(input.size).map(() => (random() < rate ? 0 : 1 / (1 - rate)));
  return input.mul(tf.tensor(kept, input.shape));
}

/** Wasm multiplies matrices with SIMD only when neither is transposed. On WebGL a transpose would be one more draw. */
function product(a: tf.Tensor, b: tf.Tensor, transposed: "first" | "second"): tf.Tensor {
  const isFirst = transposed === "first";
  if (tf.getBackend() !== "wasm" || a.rank > 2) return tf.matMul(a, b, isFirst, !isFirst);
  return isFirst ? a.transpose().matMul(b) : a.matMul(b.transpose());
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
  return tf.customGrad((...args) => {
    const { value, saved, gradient } = forward();
    (args.at(-1) as tf.GradSaveFunc)([...saved]);
    return { value, gradFunc: (dy, kept) => gradient(dy, kept as unknown as Saved) };
  })(...inputs);
}

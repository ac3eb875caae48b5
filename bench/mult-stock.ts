import * as tf from "@tensorflow/tfjs";
import { range } from "d3-array";
import type { Modality, Padded } from "../src/learn/inputs";
import type { Weights } from "../src/learn/layers";
import { type MultSize, positionsOf } from "../src/learn/mult";

/** A transformer's name among our weights, and its place in the stack of them. */
type Stack = [name: string, group: number];

/**
 * The baseline: our MulT as one would write it on stock TensorFlow.js ops, with automatic gradients. It starts from our
 * weights, and does no masking, because the benchmark's batch has no padding.
 */
export function stockMult(
  modalities: readonly Modality[],
  size: MultSize,
  weights: Weights,
): (batch: readonly Padded[][], isTraining: boolean) => tf.Tensor {
  const variables = new Map(
    [...weights].map(([name, { shape, values }]) => {
      const [groups, rows, columns] = shape as [number, number, number];
      const own = name.endsWith("/weight") ? [rows, columns] : [columns];
      const ofGroup = (group: number): Float32Array =>
        values.slice(group * rows * columns, (group + 1) * rows * columns);
      return [name, range(groups).map((group) => tf.variable(tf.tensor(ofGroup(group), own)))];
    }),
  );
  const positions = modalities.map((each) =>
    tf.tensor(positionsOf(each, size.width), [each.steps, size.width]),
  );

  return (batch, isTraining) => {
    const dropout = (x: tf.Tensor): tf.Tensor => (isTraining ? tf.dropout(x, size.dropout) : x);
    const weight = ([name, group]: Stack, part: string): tf.Tensor =>
      variables.get(`${name}/${part}`)![group]!;
    const linear = (stack: Stack, part: string, x: tf.Tensor): tf.Tensor =>
      tf.fused.matMul({ a: x, b: weight(stack, `${part}/weight`), bias: weight(stack, `${part}/bias`) });
    const norm = (stack: Stack, part: string, x: tf.Tensor): tf.Tensor => {
      const { mean, variance } = tf.moments(x, 1, true);
      const normal = x.sub(mean).mul(variance.add(1e-5).rsqrt());
      return normal.mul(weight(stack, `${part}/gain`)).add(weight(stack, `${part}/bias`));
    };
    const attention = (queries: tf.Tensor, pairs: tf.Tensor): tf.Tensor => {
      const width = queries.shape[1]!;
      const [q, k, v] = [queries, ...pairs.split(2, 1)].map((x) =>
        x.reshape([batch.length, -1, size.heads, width / size.heads]).transpose([0, 2, 1, 3]),
      );
      const shares = tf.matMul(q!.mul(Math.sqrt(size.heads / width)), k!, false, true).softmax();
      return shares.matMul(v!).transpose([0, 2, 1, 3]).reshape([-1, width]);
    };
    const transformer = (stack: Stack, target: tf.Tensor, source?: tf.Tensor): tf.Tensor => {
      let rows = target;
      for (const layer of range(size.layers)) {
        const asking = norm(stack, `${layer}/target-norm`, rows);
        const asked = source ? norm(stack, `${layer}/source-norm`, source) : asking;
        const found = attention(
          linear(stack, `${layer}/query`, asking),
          linear(stack, `${layer}/key-value`, asked),
        );
        rows = rows.add(dropout(linear(stack, `${layer}/attended`, found)));
        const hidden = linear(stack, `${layer}/expand`, norm(stack, `${layer}/feed-norm`, rows)).relu();
        rows = rows.add(dropout(linear(stack, `${layer}/contract`, dropout(hidden))));
      }
      return norm(stack, "norm", rows);
    };

    const embedded = modalities.map(({ name, steps, measures }, index) => {
      const input = tf.tensor(batch.map((trial) => trial[index]!.values)).reshape([-1, measures.length]);
      const rows = linear([name, 0], "embedding", dropout(input)).reshape([-1, steps, size.width]);
      return rows.add(positions[index]!).reshape([-1, size.width]);
    });
    const means = embedded.map((target, index) => {
      const sources = embedded.filter((source) => source !== target);
      const informed = sources.map((source, place) =>
        transformer(["cross", index * sources.length + place], target, source),
      );
      const rows = transformer(["self", index], tf.concat(informed, 1));
      return rows.reshape([batch.length, -1, rows.shape[1]!]).mean(1);
    });
    const head: Stack = ["head", 0];
    const joined = tf.concat(means, 1);
    return linear(
      head,
      "logits",
      joined.add(linear(head, "out", dropout(linear(head, "in", joined).relu()))),
    );
  };
}

import * as tf from "@tensorflow/tfjs";
import { sum } from "d3-array";
import type { Modality, Padded } from "./inputs";
import type { Network } from "./training";

const HIDDEN = 32;
const DROPOUT = 0.1;

/** A small network for each modality reads every step. Their means over time are joined for one softmax. */
export function basic(modalities: readonly Modality[], levels: number): Network<Padded[]> {
  return {
    answers: "one",
    logits(layers, batch) {
      const summaries = modalities.map(({ name, steps, measures }, index) => {
        const values = new Float32Array(batch.length * steps * measures.length);
        const shares = new Float32Array(batch.length * steps);
        for (const [row, input] of batch.entries()) {
          const { values: own, present } = input[index]!;
          const count = Math.max(1, sum(present));
          values.set(own, row * own.length);
          shares.set(
            Float32Array.from(present, (one) => one / count),
            row * steps,
          );
        }
        const rows = layers.dropout(tf.tensor(values, [shares.length, measures.length]), DROPOUT);
        const hidden = layers.linear(`${name}/steps`, rows, HIDDEN, { finish: "relu" });
        const mean = tf
          .matMul(tf.tensor(shares, [batch.length, 1, steps]), hidden.reshape([batch.length, steps, HIDDEN]))
          .reshape([batch.length, HIDDEN]);
        return layers.linear(`${name}/summary`, mean, HIDDEN, { finish: "relu" });
      });
      return layers.linear("logits", tf.concat(summaries, 1), levels);
    },
  };
}

import * as tf from "@tensorflow/tfjs";
import type { Network } from "./training";

/** One hidden layer, from a row of numbers to one of several levels. */
export function mlp({ hidden, levels }: { hidden: number; levels: number }): Network<number[]> {
  return {
    answers: "one",
    logits(layers, batch) {
      const input = tf.tensor([...batch]);
      return layers.linear("logits", layers.linear("hidden", input, hidden).tanh(), levels);
    },
  };
}

import * as tf from "@tensorflow/tfjs";
import type { Network } from "./training";

const HIDDEN = 16;

/** One hidden layer, from a row of numbers to one of several levels. */
export function mlp(levels: number, inputDropout = 0): Network<number[]> {
  return {
    answers: "one",
    logits(layers, batch) {
      const input = layers.dropout(tf.tensor([...batch]), inputDropout);
      return layers.linear("logits", layers.linear("hidden", input, HIDDEN).tanh(), levels);
    },
  };
}

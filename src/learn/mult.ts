import * as tf from "@tensorflow/tfjs";
import type { Modality, Padded } from "./inputs";
import type { Layers } from "./layers";
import { attention, type Mask, maskedMean } from "./ops";
import type { Network } from "./training";

export interface MultSize {
  width: number;
  heads: number;
  layers: number;
  dropout: number;
}

interface Stream {
  name: string;
  rows: tf.Tensor;
  mask: Mask;
}

const FEED_FORWARD_FACTOR = 2;
/** Positions count in this unit of real time, so that modalities with different steps line up. */
const POSITION_MS = 100;
const SLOWEST_WAVE = 1000;

/**
 * The multimodal transformer of Tsai et al. (2019). Each modality attends to every other, then to itself. It differs
 * in masking what is missing, and in pooling by the mean where the original takes the last step, which here is padding.
 * An input has one entry for each of `modalities`.
 */
export function mult(modalities: readonly Modality[], size: MultSize, outputs: number): Network<Padded[]> {
  return {
    answers: "each",
    logits(layers, batch) {
      const streams = modalities.map((modality, index) => {
        const sequences = batch.map((input) => input[index]!);
        return embed(layers, modality, sequences, size);
      });
      const summaries = streams.map((target) => {
        const informed = streams
          .filter((source) => source !== target)
          .map((source) =>
            transformer(layers, `${target.name}-from-${source.name}`, target.rows, source, size),
          );
        const rows = informed.length > 0 ? tf.concat(informed, 1) : target.rows;
        return maskedMean(
          transformer(layers, `${target.name}-self`, rows, { mask: target.mask }, size),
          target.mask,
        );
      });
      const joined = tf.concat(summaries, 1);
      const width = joined.shape[1]!;
      const hidden = layers.dropout(layers.linear("head/in", joined, width).relu(), size.dropout);
      return layers.linear("head/logits", joined.add(layers.linear("head/out", hidden, width)), outputs);
    },
  };
}

function embed(layers: Layers, modality: Modality, sequences: Padded[], size: MultSize): Stream {
  const { name, steps, stepMs, measures } = modality;
  const values = new Float32Array(sequences.length * steps * measures.length);
  const present = new Float32Array(sequences.length * steps);
  for (const [index, sequence] of sequences.entries()) {
    values.set(sequence.values, index * sequence.values.length);
    present.set(sequence.present, index * steps);
  }
  const positions = new Float32Array(steps * size.width).map((_, index) => {
    const time = (Math.floor(index / size.width) * stepMs) / POSITION_MS;
    const column = index % size.width;
    const angle = time / SLOWEST_WAVE ** ((column - (column % 2)) / size.width);
    return column % 2 === 0 ? Math.sin(angle) : Math.cos(angle);
  });
  const input = layers.dropout(tf.tensor(values, [present.length, measures.length]), size.dropout);
  const rows = layers
    .linear(`${name}/embedding`, input, size.width)
    .reshape([-1, steps, size.width])
    .add(tf.tensor(positions, [steps, size.width]))
    .reshape([-1, size.width]);
  return { name, rows, mask: { sequences: sequences.length, steps, present } };
}

/** Pre-norm layers. Every one attends to the source's first embedding or, where it has no rows, to its own input. */
function transformer(
  layers: Layers,
  name: string,
  input: tf.Tensor,
  source: { rows?: tf.Tensor; mask: Mask },
  size: MultSize,
): tf.Tensor {
  const width = input.shape[1]!;
  let rows = input;
  for (let layer = 0; layer < size.layers; layer++) {
    const project = (part: string, from: tf.Tensor, to = width): tf.Tensor =>
      layers.linear(`${name}/${layer}/${part}`, from, to);
    const asking = layers.norm(`${name}/${layer}/target-norm`, rows);
    const asked = source.rows ? layers.norm(`${name}/${layer}/source-norm`, source.rows) : asking;
    const found = attention(
      project("query", asking),
      project("key", asked),
      project("value", asked),
      size.heads,
      source.mask,
    );
    rows = rows.add(project("attended", found));
    const hidden = project(
      "expand",
      layers.norm(`${name}/${layer}/feed-norm`, rows),
      FEED_FORWARD_FACTOR * width,
    );
    rows = rows.add(project("contract", hidden.relu()));
  }
  return layers.norm(`${name}/norm`, rows);
}

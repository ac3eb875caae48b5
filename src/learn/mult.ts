import * as tf from "@tensorflow/tfjs";
import { cumsum, range } from "d3-array";
import type { Modality, Padded } from "./inputs";
import { columnsOf, type Packing } from "./kernels/path";
import type { Layers } from "./layers";
import { attention, mixRows } from "./ops";
import { linkSteps, pack } from "./packing";

export interface MultSize {
  /** A multiple of twice the heads. */
  width: number;
  heads: number;
  layers: number;
  dropout: number;
}

/** A row for each trial of a batch. A trial has one entry for each of the network's modalities. */
type Forward = (layers: Layers, batch: readonly Padded[][]) => tf.Tensor;

export interface Mult {
  answers: "each";
  logits: Forward;
  /** What the logits are computed from, for a contrastive loss. */
  represent: Forward;
}

/** The sequences of a batch, with a group for each modality or for each pair of them. */
interface Stream {
  rows: tf.Tensor;
  packing: Packing;
}

/** The embedded modalities, one below another. */
interface Embedded {
  rows: tf.Tensor;
  /** By modality. */
  groups: { lengths: readonly number[]; steps: number }[];
  firstRow: (modality: number, trial: number) => number;
}

const FEED_FORWARD_FACTOR = 4;
/** Positions count in this unit of real time, so that modalities with different steps line up. */
const POSITION_MS = 100;
const SLOWEST_WAVE = 1000;

/**
 * The multimodal transformer of Tsai et al. (2019). Each modality attends to every other, then to itself. It differs
 * in leaving out what is missing, and in pooling by the mean where the original takes the last step.
 * The cross-modal transformers run as the groups of one, and so do the self-attention transformers.
 */
export function mult(modalities: readonly Modality[], size: MultSize, outputs: number): Mult {
  const positions = modalities.map((modality) => positionsOf(modality, size.width));
  const represent: Forward = (layers, batch) => {
    const embedded = embed(layers, modalities, positions, batch, size);
    const informed = crossModal(layers, embedded, batch.length, size);
    const joined = pool(
      { ...informed, rows: transformer(layers, "self", informed, null, size) },
      batch.length,
    );
    const width = columnsOf(joined);
    const hidden = layers.linear("head/in", joined, width, { finish: "relu", dropoutRate: size.dropout });
    return layers.linear("head/out", hidden, width, { finish: { residual: joined } });
  };
  return {
    answers: "each",
    represent,
    logits: (layers, batch) => layers.linear("head/logits", represent(layers, batch), outputs),
  };
}

/** Sinusoids, a row for each step. */
export function positionsOf({ steps, stepMs }: Modality, width: number): Float32Array {
  return new Float32Array(steps * width).map((_, index) => {
    const time = (Math.floor(index / width) * stepMs) / POSITION_MS;
    const column = index % width;
    const angle = time / SLOWEST_WAVE ** ((column - (column % 2)) / width);
    return column % 2 === 0 ? Math.sin(angle) : Math.cos(angle);
  });
}

function embed(
  layers: Layers,
  modalities: readonly Modality[],
  positions: Float32Array[],
  batch: readonly Padded[][],
  size: MultSize,
): Embedded {
  const parts = modalities.map(({ name, steps, measures }, modality) => {
    const sequences = batch.map((trial) => trial[modality]!);
    const measured = sequences.map(({ present }) => range(steps).filter((step) => present[step]));
    const group = { lengths: measured.map(({ length }) => length), steps };
    const packing = pack([group]);
    const packed = (width: number, tableOf: (trial: number) => Float32Array): tf.Tensor => {
      const values = new Float32Array(packing.rows * width);
      for (const [trial, kept] of measured.entries()) {
        const table = tableOf(trial);
        let to = packing.starts[trial]! * width;
        for (const step of kept) {
          for (let from = step * width; from < (step + 1) * width; from++) values[to++] = table[from]!;
        }
      }
      return tf.tensor(values, [packing.rows, width]);
    };
    const input = layers.dropout(
      packed(measures.length, (trial) => sequences[trial]!.values),
      size.dropout,
    );
    const finish = { residual: packed(size.width, () => positions[modality]!) };
    const rows = layers.linear(`${name}/embedding`, input, size.width, { groups: packing.groups, finish });
    return { rows, group, packing };
  });
  const offsets = [0, ...cumsum(parts, ({ packing }) => packing.rows)];
  return {
    rows: tf.concat(parts.map(({ rows }) => rows)),
    groups: parts.map(({ group }) => group),
    firstRow: (modality, trial) => offsets[modality]! + parts[modality]!.packing.starts[trial]!,
  };
}

/** Each step of each modality, as informed by every other in turn, side by side. A missing source leaves it as it was. */
function crossModal(layers: Layers, embedded: Embedded, trials: number, size: MultSize): Stream {
  const { groups, firstRow } = embedded;
  const packing = pack(groups);
  const sources = groups.length - 1;
  if (sources === 0) return { rows: embedded.rows, packing };

  const pairs = range(groups.length).flatMap((target) =>
    range(groups.length)
      .filter((source) => source !== target)
      .map((source) => ({ target, source })),
  );
  const side = (role: "target" | "source"): Stream => {
    const sides = pack(
      pairs.map((pair) => {
        const { lengths, steps } = groups[pair[role]]!;
        const hasBoth = (trial: number): boolean =>
          groups[pair.target]!.lengths[trial]! > 0 && groups[pair.source]!.lengths[trial]! > 0;
        return { lengths: lengths.map((length, trial) => (hasBoth(trial) ? length : 0)), steps };
      }),
    );
    const links = linkSteps(sides, (row, sequence, step, link) => {
      link(row, firstRow(pairs[Math.floor(sequence / trials)]![role], sequence % trials) + step);
    });
    return { rows: mixRows(embedded.rows, links, sides.rows), packing: sides };
  };
  const targets = side("target");
  const informed = transformer(layers, "cross", targets, side("source"), size);

  const { starts, lengths, rows: firstEmbedded } = targets.packing;
  const links = linkSteps(packing, (row, sequence, step, link) => {
    const [target, trial] = [Math.floor(sequence / trials), sequence % trials];
    for (let source = 0; source < sources; source++) {
      const paired = (target * sources + source) * trials + trial;
      const first = lengths[paired] ? starts[paired]! : firstEmbedded + firstRow(target, trial);
      link(row * sources + source, first + step);
    }
  });
  const rows = mixRows(tf.concat([informed, embedded.rows]), links, packing.rows * sources);
  return { rows: rows.reshape([packing.rows, -1]), packing };
}

/** Pre-norm layers. Every one attends to the source's first embedding or, with no source, to its own input. */
function transformer(
  layers: Layers,
  name: string,
  target: Stream,
  source: Stream | null,
  size: MultSize,
): tf.Tensor {
  const width = columnsOf(target.rows);
  const meeting = { heads: size.heads, asking: target.packing, asked: (source ?? target).packing };
  const { groups } = meeting.asking;
  const dropped = { groups, dropoutRate: size.dropout };
  let { rows } = target;
  for (let layer = 0; layer < size.layers; layer++) {
    const part = (what: string): string => `${name}/${layer}/${what}`;
    const asking = layers.norm(part("target-norm"), rows, groups);
    const asked = source ? layers.norm(part("source-norm"), source.rows, meeting.asked.groups) : asking;
    const queries = layers.linear(part("query"), asking, width, { groups });
    const pairs = layers.linear(part("key-value"), asked, 2 * width, { groups: meeting.asked.groups });
    const found = attention(queries, pairs, meeting);
    rows = layers.linear(part("attended"), found, width, { ...dropped, finish: { residual: rows } });
    const fed = layers.norm(part("feed-norm"), rows, groups);
    const hidden = layers.linear(part("expand"), fed, FEED_FORWARD_FACTOR * width, {
      ...dropped,
      finish: "relu",
    });
    rows = layers.linear(part("contract"), hidden, width, { ...dropped, finish: { residual: rows } });
  }
  return layers.norm(`${name}/norm`, rows, groups);
}

/** For each trial, its modalities' means side by side. A missing one's is zero. */
function pool({ rows, packing }: Stream, trials: number): tf.Tensor {
  const modalities = packing.groups.length - 1;
  const links = linkSteps(packing, (row, sequence, _, link) => {
    link(
      (sequence % trials) * modalities + Math.floor(sequence / trials),
      row,
      1 / packing.lengths[sequence]!,
    );
  });
  return mixRows(rows, links, trials * modalities).reshape([trials, -1]);
}

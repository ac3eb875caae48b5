import * as tf from "@tensorflow/tfjs";
import { columnsOf, type Meeting, type Packing, rowsOf } from "./path";
import { draw } from "./shader";

// Scores and weights are heads by queries by the steps of each query's own sequence of keys.

/** Declares where the keys of this row's sequence start, how many there are, and which of a block's are real. */
const KEYS = `
  ivec4 span = ivec4(spansAt(row, 0));
  int first = span.x, count = span.y;
  #define REAL(key) lessThan(key + ivec4(0, 1, 0, 1), span.yyww)
`;

export function attention(queries: tf.Tensor, pairs: tf.Tensor, meeting: Meeting): tf.Tensor {
  const { weights, blend } = stages(queries, pairs, meeting);
  return blend(weights, "values");
}

export function attentionGradients(
  dy: tf.Tensor,
  queries: tf.Tensor,
  pairs: tf.Tensor,
  meeting: Meeting,
): [tf.Tensor, tf.Tensor] {
  const { width, size, spans, weights, dots, blend } = stages(queries, pairs, meeting);
  const dWeights = dots(dy, "values");
  const means = draw(
    [meeting.heads, rowsOf(queries), 2],
    { spans, weights, dWeights },
    `${KEYS}
    vec2 total = vec2(0);
    for (int key = 0; key < count; key += 2) {
      total += rowSums(weightsAt(plane, row, key) * dWeightsAt(plane, row, key));
    }
    return total.xxyy;`,
  );
  const dScores = draw(
    weights.shape,
    { weights, dWeights, means },
    `vec4 centred = dWeightsAt(plane, row, column) - meansAt(plane, row, 0);
    return weightsAt(plane, row, column) * centred / sqrt(${size}.0);`,
  );
  const dPairs = draw(
    pairs.shape,
    { askers: spanTable(meeting.asked, meeting.asking), spans, weights, dScores, queries, dy },
    `ivec2 asker = ivec2(askersAt(row, 0).xy);
    int key = row - int(spansAt(asker.x, 0).x), within = column % ${width}, head = within / ${size};
    vec4 total = vec4(0);
    for (int query = asker.x; query < asker.x + asker.y; query += 2) {
      if (column < ${width}) total += times(turned(dScoresAt(head, query, key)), queriesAt(query, within));
      else total += times(turned(weightsAt(head, query, key)), dyAt(query, within));
    }
    return total;`,
  );
  return [blend(dScores, "keys"), dPairs];
}

type Half = "keys" | "values";

interface Stages {
  width: number;
  size: number;
  spans: tf.Tensor;
  weights: tf.Tensor;
  /** Of each row with each key or value of its sequence, head by head. */
  dots: (rows: tf.Tensor, half: Half) => tf.Tensor;
  /** For each row, the sum of its sequence's keys or values, each times its share. */
  blend: (shares: tf.Tensor, half: Half) => tf.Tensor;
}

/** What both passes need. */
function stages(queries: tf.Tensor, pairs: tf.Tensor, { heads, asking, asked }: Meeting): Stages {
  const width = columnsOf(queries);
  const size = width / heads;
  const offsets = { keys: 0, values: width };
  const spans = spanTable(asking, asked);
  const dots: Stages["dots"] = (rows, half) =>
    draw(
      [heads, rowsOf(queries), asked.mostSteps],
      { spans, rows, pairs },
      `${KEYS}
      vec4 total = vec4(0);
      if (column >= count) return total;
      for (int part = plane * ${size}; part < (plane + 1) * ${size}; part += 2) {
        total += times(rowsAt(row, part), turned(pairsAt(first + column, ${offsets[half]} + part)));
      }
      return total;`,
    );
  const blend: Stages["blend"] = (shares, half) =>
    draw(
      queries.shape,
      { spans, shares, pairs },
      `${KEYS}
      vec4 total = vec4(0);
      for (int key = 0; key < count; key += 2) {
        total += times(sharesAt(column / ${size}, row, key), pairsAt(first + key, ${offsets[half]} + column));
      }
      return total;`,
    );
  return { width, size, spans, weights: softmax(dots(queries, "keys"), spans, size), dots, blend };
}

/** Of the scores over the square root of `size`. */
function softmax(scores: tf.Tensor, spans: tf.Tensor, size: number): tf.Tensor {
  const peaksAndSums = draw(
    [scores.shape[0]!, rowsOf(scores), 2],
    { spans, scores },
    `${KEYS}
    vec2 peak = scoresAt(plane, row, 0).xz, total = vec2(0);
    for (int key = 0; key < count; key += 2) {
      vec4 real = mix(peak.xxyy, scoresAt(plane, row, key), REAL(key));
      peak = max(peak, max(real.xz, real.yw));
    }
    for (int key = 0; key < count; key += 2) {
      total += rowSums(only(exp((scoresAt(plane, row, key) - peak.xxyy) / sqrt(${size}.0)), REAL(key)));
    }
    return sideBySide(peak, total);`,
  );
  return draw(
    scores.shape,
    { spans, scores, peaksAndSums },
    `${KEYS}
    vec4 both = peaksAndSumsAt(plane, row, 0);
    return only(exp((scoresAt(plane, row, column) - both.xxzz) / sqrt(${size}.0)) / both.yyww, REAL(column));`,
  );
}

/** For each row of `own`, the start and the length of its sequence in `other`. Zero for a spare row. */
function spanTable(own: Packing, other: Packing): tf.Tensor {
  const table = new Float32Array(own.rows * 2);
  for (const [index, start] of own.starts.entries()) {
    for (let row = start; row < start + own.lengths[index]!; row++) {
      table[2 * row] = other.starts[index]!;
      table[2 * row + 1] = other.lengths[index]!;
    }
  }
  return tf.tensor(table, [own.rows, 2]);
}

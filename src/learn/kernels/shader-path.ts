import * as tf from "@tensorflow/tfjs";
import { range } from "d3-array";
import { columnsOf, type Groups, type Links, type Path, rowsOf, type Thinning } from "./path";
import { draw } from "./shader";
import { attention, attentionGradients } from "./shader-attention";

/** Declares the `group` of this row. A row past the last group costs nothing more. */
const GROUP = `
  int group = 0;
  if (row >= groups[groups.length() - 1]) return vec4(0);
  while (row >= groups[group + 1]) group++;`;

/** The block of `x` at those coordinates, standardised row by row. */
const normal = (row: string, column: string): string =>
  `((xAt(${row}, ${column}) - momentsAt(${row}, 0).xxzz) * momentsAt(${row}, 0).yyww)`;

export const shaderPath: Path = {
  hasFixedShapes: true,
  // All in one read, because each read stalls WebGL.
  readInto: (values, tensors) => values.set(tf.concat(tensors.map((tensor) => tensor.flatten())).dataSync()),
  linear: (x, weight, bias, groups) =>
    draw(
      [rowsOf(x), columnsOf(weight)],
      { x, weight, bias },
      `${GROUP}
      vec4 total = biasAt(group, 0, column).xyxy;
      for (int inner = 0; inner < ${columnsOf(x)}; inner += 2) {
        total += times(xAt(row, inner), weightAt(group, inner, column));
      }
      return total;`,
      { groups },
    ),
  linearGradients: (dy, x, weight, groups) => [
    draw(
      x.shape,
      { dy, weight },
      `${GROUP}
      vec4 total = vec4(0);
      for (int inner = 0; inner < ${columnsOf(dy)}; inner += 2) {
        total += times(dyAt(row, inner), turned(weightAt(group, column, inner)));
      }
      return total;`,
      { groups },
    ),
    draw(
      weight.shape,
      { x, dy },
      `vec4 total = vec4(0);
      for (int each = groups[plane]; each < groups[plane + 1]; each += 2) {
        total += times(turned(xAt(each, row)), dyAt(each, column));
      }
      return total;`,
      { groups },
    ),
  ],
  columnSums: (x, groups) => sumByGroup({ x }, "xAt(each, column)", groups),
  thin,
  norm: (x, gain, bias, groups) =>
    draw(
      x.shape,
      { x, moments: momentsOf(x), gain, bias },
      `${GROUP}
      return ${normal("row", "column")} * gainAt(group, 0, column).xyxy + biasAt(group, 0, column).xyxy;`,
      { groups },
    ),
  normGradients,
  attention,
  attentionGradients,
  mix,
};

function sumByGroup(
  inputs: { x: tf.Tensor } & Record<string, tf.Tensor>,
  term: string,
  groups: Groups,
): tf.Tensor {
  return draw(
    [groups.length - 1, 1, columnsOf(inputs.x)],
    inputs,
    `vec4 total = vec4(0);
    for (int each = groups[plane]; each < groups[plane + 1]; each += 2) total += ${term};
    return vec4(total.xy + total.zw, 0, 0);`,
    { groups },
  );
}

/** Each row's mean, and one over its standard deviation. */
function momentsOf(x: tf.Tensor): tf.Tensor {
  const width = columnsOf(x);
  return draw(
    [rowsOf(x), 2],
    { x },
    `vec2 mean = vec2(0), squares = vec2(0);
    for (int each = 0; each < ${width}; each += 2) mean += rowSums(xAt(row, each));
    mean /= ${width}.0;
    for (int each = 0; each < ${width}; each += 2) {
      vec4 centred = inside(xAt(row, each) - mean.xxyy, 2, ${width} - each);
      squares += rowSums(centred * centred);
    }
    return sideBySide(mean, inversesqrt(squares / ${width}.0 + 1e-5));`,
  );
}

function normGradients(dy: tf.Tensor, x: tf.Tensor, gain: tf.Tensor, groups: Groups): [tf.Tensor, tf.Tensor] {
  const moments = momentsOf(x);
  const pulls = draw(
    moments.shape,
    { dy, x, moments, gain },
    `${GROUP}
    vec2 shift = vec2(0), stretch = vec2(0);
    for (int each = 0; each < ${columnsOf(x)}; each += 2) {
      vec4 dNormal = dyAt(row, each) * gainAt(group, 0, each).xyxy;
      shift += rowSums(dNormal);
      stretch += rowSums(dNormal * ${normal("row", "each")});
    }
    return sideBySide(shift, stretch) / ${columnsOf(x)}.0;`,
    { groups },
  );
  const dx = draw(
    x.shape,
    { dy, x, moments, gain, pulls },
    `${GROUP}
    vec4 dNormal = dyAt(row, column) * gainAt(group, 0, column).xyxy, pull = pullsAt(row, 0);
    return (dNormal - pull.xxzz - ${normal("row", "column")} * pull.yyww) * momentsAt(row, 0).yyww;`,
    { groups },
  );
  return [dx, sumByGroup({ dy, x, moments }, `dyAt(each, column) * ${normal("each", "column")}`, groups)];
}

function thin(x: tf.Tensor, { gate, addend, dropout }: Thinning): tf.Tensor {
  const width = columnsOf(x);
  // The same hash as in assembly/elements.ts.
  const dropping = (rate: number): string => `
    uvec4 hash = uvec4(row * ${width} + column + ivec4(0, 1, ${width}, ${width + 1})) * 0x9e3779b1u + uint(seed[0]);
    hash = (hash ^ (hash >> 16)) * 0x7feb352du;
    hash = (hash ^ (hash >> 15)) * 0x846ca68bu;
    bvec4 isKept = greaterThanEqual(hash >> 8, uvec4(${Math.floor(Math.fround(rate) * 2 ** 24)}));
    value = only(value * float(${1 / (1 - rate)}), isKept);`;
  return draw(
    x.shape,
    { x, ...(gate && { gate }), ...(addend && { addend }) },
    `vec4 value = xAt(row, column);
    ${gate ? "value = mix(value, vec4(0), lessThanEqual(gateAt(row, column), vec4(0)));" : ""}
    ${dropout ? dropping(dropout.rate) : ""}
    return value ${addend ? "+ addendAt(row, column)" : ""};`,
    dropout && { seed: [dropout.seed | 0] },
  );
}

/** A shader cannot scatter, so the links are sorted by the row that they lead to. */
function mix(x: tf.Tensor, { to, from, shares }: Links, rows: number): tf.Tensor {
  const spans = new Float32Array(2 * rows);
  // A link to a texel, so that reading one needs no choice between a block's rows.
  const room = Math.max(rows, rowsOf(x), to.length);
  const links = new Float32Array(4 * room);
  const sorted = range(to.length).sort((a, b) => to[a]! - to[b]!);
  for (const [place, link] of sorted.entries()) {
    if (spans[2 * to[link]! + 1] === 0) spans[2 * to[link]!] = place;
    spans[2 * to[link]! + 1] = place + 1;
    links[4 * place] = from[link]!;
    links[4 * place + 1] = shares[link]!;
  }
  return draw(
    [rows, columnsOf(x)],
    { x, spans: tf.tensor(spans, [rows, 2]), links: tf.tensor(links, [2 * room, 2]) },
    `ivec4 span = ivec4(spansAt(row, 0));
    vec4 total = vec4(0);
    for (int side = 0; side < 4; side += 2) {
      for (int place = span[side]; place < span[side + 1]; place++) {
        vec2 link = linksAt(2 * place, 0).xy;
        int from = int(link.x);
        vec4 both = xAt(from - from % 2, column);
        vec2 term = link.y * (from % 2 == 0 ? both.xy : both.zw);
        total += side == 0 ? vec4(term, 0, 0) : vec4(0, 0, term);
      }
    }
    return total;`,
  );
}

import * as tf from "@tensorflow/tfjs";
import { columnsOf, rowsOf } from "./path";

// TensorFlow.js packs a block of two rows by two columns into a texel, top row first. Shaders here work on such blocks.
const BLOCKS = `
  vec4 times(vec4 a, vec4 b) { return a.xxzz * b.xyxy + a.yyww * b.zwzw; }
  vec4 turned(vec4 block) { return block.xzyw; }
  vec2 rowSums(vec4 block) { return block.xz + block.yw; }
  vec4 sideBySide(vec2 left, vec2 right) { return vec4(left.x, right.x, left.y, right.y); }
  vec4 only(vec4 block, bvec4 isKept) { return mix(vec4(0), block, isKept); }
  vec4 inside(vec4 block, int rowsLeft, int columnsLeft) {
    return only(block, bvec4(true, columnsLeft > 1, rowsLeft > 1, rowsLeft > 1 && columnsLeft > 1));
  }`;

/** Only what a shader is run with, and not what it is compiled for, may change from step to step. */
export type Integers = Record<string, readonly number[]>;

/**
 * One draw call. `body` returns the result's block at `row` and `column`, and at `plane` if the result has three
 * dimensions. It reads the block of an input `x` with `xAt`, at even coordinates. Each of `integers` is an array.
 */
export function draw(
  shape: number[],
  inputs: Record<string, tf.Tensor>,
  body: string,
  integers: Integers = {},
): tf.Tensor {
  const place = shape.length === 3 ? "place.x, place.y, place.z" : "0, place.x, place.y";
  const program = {
    outputShape: shape,
    variableNames: Object.keys(inputs),
    packedInputs: true,
    packedOutput: true,
    customUniforms: Object.entries(integers).map(([name, { length }]) => ({
      name,
      type: "int" as const,
      arrayIndex: length,
    })),
    userCode: `
      ${BLOCKS}
      ${Object.entries(inputs).map(reader).join("")}
      vec4 block(int plane, int row, int column) { ${body} }
      void main() {
        ivec${shape.length} place = getOutputCoords();
        ivec3 at = ivec3(${place});
        setOutput(inside(block(at.x, at.y, at.z), ${shape.at(-2)} - at.y, ${shape.at(-1)} - at.z));
      }`,
  };
  const backend = tf.backend() as tf.MathBackendWebGL;
  const values = Object.values(integers) as number[][];
  return tf
    .engine()
    .makeTensorFromTensorInfo(backend.runWebGLProgram(program, Object.values(inputs), "float32", values));
}

/** Past an odd edge, a stock op may have left anything. */
function reader([name, tensor]: [string, tf.Tensor]): string {
  const coordinates = ["plane", "row", "column"].slice(-tensor.rank);
  const [rows, columns] = [rowsOf(tensor), columnsOf(tensor)];
  const block = `get${name[0]!.toUpperCase()}${name.slice(1)}(${coordinates.join()})`;
  const isEven = rows % 2 === 0 && columns % 2 === 0;
  return `
    vec4 ${name}At(${coordinates.map((coordinate) => `int ${coordinate}`).join()}) {
      return ${isEven ? block : `inside(${block}, ${rows} - row, ${columns} - column)`};
    }`;
}

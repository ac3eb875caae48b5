import * as tf from "@tensorflow/tfjs";
import type { BackendWasm } from "@tensorflow/tfjs-backend-wasm";
import { columnsOf, type Groups, type Meeting, type Path, rowsOf } from "./path";
import { type Address, kernelsOn } from "./simd";

/** Runs our kernels in the wasm backend's own memory, so that no tensor is copied. */
export function simdPath(backend: BackendWasm): Path {
  const kernels = kernelsOn((backend.wasm as unknown as { asm: { memory: WebAssembly.Memory } }).asm.memory);
  const blank = (shape: number[]): tf.Tensor => {
    // The backend notices neither a size that wraps round 32 bits nor a failed allocation.
    const made = 4 * tf.util.sizeFromShape(shape) < 2 ** 31 && backend.makeOutput(shape, "float32");
    if (!made || backend.getMemoryOffset(made.dataId) === 0) {
      throw new Error("The model does not fit in memory. Use a smaller model or batch.");
    }
    return tf.engine().makeTensorFromTensorInfo(made);
  };
  const zeros = (shape: number[]): tf.Tensor => {
    const tensor = blank(shape);
    backend.typedArrayFromHeap(tensor).fill(0);
    return tensor;
  };
  const at = (tensor: tf.Tensor | undefined, row = 0): Address =>
    tensor ? backend.getMemoryOffset(tensor.dataId) + 4 * row * columnsOf(tensor) : 0;
  const ofGroup = (weight: tf.Tensor, group: number): Address => at(weight, group * rowsOf(weight));
  const scratchFor = ({ asking, asked }: Meeting, size: number): Address =>
    at(blank([size + 2 * asking.mostSteps, asked.mostSteps + 3]));

  return {
    hasFixedShapes: false,
    readInto(values, tensors) {
      let start = 0;
      for (const tensor of tensors) {
        values.set(backend.typedArrayFromHeap(tensor), start);
        start += tensor.size;
      }
    },
    linear(x, weight, bias, groups) {
      const y = blank([rowsOf(x), columnsOf(weight)]);
      eachGroup(groups, (group, start, rows) => {
        const weights = [ofGroup(weight, group), ofGroup(bias, group)] as const;
        kernels.multiply(at(y, start), at(x, start), ...weights, rows, columnsOf(x), columnsOf(y));
      });
      return y;
    },
    linearGradients(dy, x, weight, groups) {
      const [inputs, outputs] = [columnsOf(x), columnsOf(dy)];
      const [dx, dWeight, turned] = [blank(x.shape), blank(weight.shape), blank([outputs, inputs])];
      eachGroup(groups, (group, start, rows) => {
        kernels.transpose(at(turned), ofGroup(weight, group), inputs, outputs);
        kernels.multiply(at(dx, start), at(dy, start), at(turned), 0, rows, outputs, inputs);
        kernels.multiplyTransposed(
          ofGroup(dWeight, group),
          at(x, start),
          at(dy, start),
          rows,
          inputs,
          outputs,
        );
      });
      return [dx, dWeight];
    },
    columnSums(x, groups) {
      const sums = blank([groups.length - 1, 1, columnsOf(x)]);
      eachGroup(groups, (group, start, rows) => {
        kernels.columnSums(at(sums, group), at(x, start), rows, columnsOf(x));
      });
      return sums;
    },
    thin(x, { gate, addend, dropout }) {
      const y = blank(x.shape);
      kernels.thin(at(y), at(x), at(gate), at(addend), x.size, dropout?.rate ?? 0, dropout?.seed ?? 0);
      return y;
    },
    norm(x, gain, bias, groups) {
      const y = blank(x.shape);
      eachGroup(groups, (group, start, rows) => {
        kernels.layerNorm(at(y, start), at(x, start), at(gain, group), at(bias, group), rows, columnsOf(x));
      });
      return y;
    },
    normGradients(dy, x, gain, groups) {
      const [dx, dGain] = [blank(x.shape), blank(gain.shape)];
      eachGroup(groups, (group, start, rows) => {
        const inputs = [at(dy, start), at(x, start), at(gain, group)] as const;
        kernels.layerNormGradients(at(dx, start), at(dGain, group), ...inputs, rows, columnsOf(x));
      });
      return [dx, dGain];
    },
    attention(queries, pairs, meeting) {
      const size = columnsOf(queries) / meeting.heads;
      const [y, scratch] = [zeros(queries.shape), scratchFor(meeting, size)];
      eachSequence(meeting, (query, key, ...lengths) => {
        kernels.attention(
          at(y, query),
          at(queries, query),
          at(pairs, key),
          scratch,
          ...lengths,
          meeting.heads,
          size,
        );
      });
      return y;
    },
    attentionGradients(dy, queries, pairs, meeting) {
      const size = columnsOf(queries) / meeting.heads;
      const [dQueries, dPairs, scratch] = [
        zeros(queries.shape),
        zeros(pairs.shape),
        scratchFor(meeting, size),
      ];
      eachSequence(meeting, (query, key, ...lengths) => {
        const outputs = [at(dQueries, query), at(dPairs, key)] as const;
        const inputs = [at(dy, query), at(queries, query), at(pairs, key)] as const;
        kernels.attentionGradients(...outputs, ...inputs, scratch, ...lengths, meeting.heads, size);
      });
      return [dQueries, dPairs];
    },
    mix(x, { to, from, shares }, rows) {
      const y = blank([rows, columnsOf(x)]);
      const [targets, sources] = [to, from].map((indices) => tf.tensor(new Int32Array(indices)));
      const factors = tf.tensor(new Float32Array(shares));
      kernels.mixRows(at(y), at(x), at(targets), at(sources), at(factors), to.length, rows, columnsOf(x));
      return y;
    },
  };
}

function eachGroup(groups: Groups, work: (group: number, start: number, rows: number) => void): void {
  for (let group = 0; group < groups.length - 1; group++) {
    work(group, groups[group]!, groups[group + 1]! - groups[group]!);
  }
}

function eachSequence(
  { asking, asked }: Meeting,
  work: (firstQuery: number, firstKey: number, queries: number, keys: number) => void,
): void {
  for (const [index, queries] of asking.lengths.entries()) {
    const keys = asked.lengths[index]!;
    if (queries > 0 && keys > 0) work(asking.starts[index]!, asked.starts[index]!, queries, keys);
  }
}

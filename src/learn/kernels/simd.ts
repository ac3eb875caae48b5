import { bytes } from "./assembly/index.ts?wasm";

/** The `byteOffset` of an array in the kernels' memory. Where an array is optional, 0 is none. */
export type Address = number;

/** Matrices are 32-bit floats, row by row. Results come first, and overwrite what was there. */
export interface Kernels {
  /** out = a b + bias, for `a` of rows by inner and `b` of inner by columns. The bias is one optional row. */
  multiply(
    out: Address,
    a: Address,
    b: Address,
    bias: Address,
    rows: number,
    inner: number,
    columns: number,
  ): void;
  /** out = aᵀ b, which is a layer's weight gradient when `a` is its input and `b` its output's gradient. */
  multiplyTransposed(
    out: Address,
    a: Address,
    b: Address,
    rows: number,
    aColumns: number,
    bColumns: number,
  ): void;
  transpose(out: Address, a: Address, rows: number, columns: number): void;
  columnSums(out: Address, a: Address, rows: number, columns: number): void;
  /** Row `to[i]` of `out` is the sum of `shares[i]` times row `from[i]` of `a`. `to` and `from` are 32-bit integers. */
  mixRows(
    out: Address,
    a: Address,
    to: Address,
    from: Address,
    shares: Address,
    links: number,
    outRows: number,
    columns: number,
  ): void;

  // These may work in place.
  tanh(out: Address, a: Address, count: number): void;
  /** out = dy (1 - y²), where `y` is what `tanh` gave. */
  tanhGradient(out: Address, dy: Address, y: Address, count: number): void;
  /** out = addend + dropout(a where gate > 0). Gate and addend are optional. A value that gates itself is a ReLU. */
  thin(
    out: Address,
    a: Address,
    gate: Address,
    addend: Address,
    count: number,
    rate: number,
    seed: number,
  ): void;
  /** out += factor a */
  addScaled(out: Address, a: Address, count: number, factor: number): void;

  dot(a: Address, b: Address, count: number): number;
  sumOfSquares(a: Address, count: number): number;
  /** Adam (Kingma and Ba 2015) with its usual constants. `means` and `squares` start at zero, and `step` at 1. */
  adam(
    weights: Address,
    gradients: Address,
    means: Address,
    squares: Address,
    count: number,
    step: number,
    rate: number,
    gradientScale: number,
  ): void;

  layerNorm(out: Address, a: Address, gain: Address, bias: Address, rows: number, columns: number): void;
  layerNormGradients(
    da: Address,
    dGain: Address,
    dy: Address,
    a: Address,
    gain: Address,
    rows: number,
    columns: number,
  ): void;
  /** For one sequence of `asking` queries and `asked` keys. `scratch` holds (size + 2 asking)(asked + 3) floats. */
  attention(
    out: Address,
    queries: Address,
    pairs: Address,
    scratch: Address,
    asking: number,
    asked: number,
    heads: number,
    size: number,
  ): void;
  attentionGradients(
    dQueries: Address,
    dPairs: Address,
    dy: Address,
    queries: Address,
    pairs: Address,
    scratch: Address,
    asking: number,
    asked: number,
    heads: number,
    size: number,
  ): void;
}

/** Kernels with a memory of their own, which is freed when nothing refers to it. */
export interface Workspace {
  kernels: Kernels;
  /** A new array of zeros in that memory. */
  floats: (count: number) => Float32Array;
}

const PAGE_BYTES = 65_536;
const VECTOR_BYTES = 16;

let compiled: WebAssembly.Module | undefined;

/** The kernels on someone else's memory. They keep nothing in it, and read up to 12 bytes past an array. */
export function kernelsOn(memory: WebAssembly.Memory): Kernels {
  compiled ??= new WebAssembly.Module(bytes);
  return new WebAssembly.Instance(compiled, { env: { memory } }).exports as unknown as Kernels;
}

/** Has room for `capacity` floats in up to a thousand arrays. It never grows, because that would detach them. */
export function createWorkspace(capacity: number): Workspace {
  const memory = new WebAssembly.Memory({ initial: Math.ceil((capacity * 4) / PAGE_BYTES) + 1 });
  let next = VECTOR_BYTES;
  return {
    kernels: kernelsOn(memory),
    floats(count) {
      const start = next;
      next += Math.ceil(count / 4) * VECTOR_BYTES;
      if (next >= memory.buffer.byteLength) throw new Error(`A workspace for ${capacity} numbers is full.`);
      return new Float32Array(memory.buffer, start, count);
    },
  };
}

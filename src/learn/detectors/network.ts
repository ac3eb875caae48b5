import { range } from "d3-array";
import type { Random } from "../../stats/random";
import { type Address, createWorkspace, type Kernels } from "../kernels/simd";
import { logistic } from "./forest";
import { type Dense, type Layout, layoutOf, type NetworkShape } from "./network-layout";
import type { Sample } from "./sample";

export const BATCH = 64;
const FLOAT = 4;
const STITCH_START = [0.9, 0.1, 0.1, 0.9];

/** A network on the SIMD kernels, for up to `BATCH` cases at a time. A layer's towers lie one after the other in memory. */
export class Net {
  readonly weights: Float32Array;
  readonly gradients: Float32Array;
  readonly #shape: NetworkShape;
  readonly #layout: Layout;
  readonly #kernels: Kernels;
  /** Adam's two averages. */
  readonly #averages: Float32Array;
  readonly #inputs: Float32Array;
  /** For each layer: after tanh, and after its cross-stitch unit, if it has one. */
  readonly #raw: Address[];
  readonly #mixed: Address[];
  readonly #dropped: Address;
  readonly #logits: Float32Array[];
  /** The loss's gradient at a layer, and room for the one before it. */
  #slope: Address;
  #spare: Address;
  readonly #turned: Address;
  #steps = 0;

  constructor(shape: NetworkShape) {
    const layout = layoutOf(shape);
    const { inputs, layers, units, nextStates } = shape;
    const layerSize = 2 * BATCH * units;
    const turnedSize = units * Math.max(units, nextStates);
    const { kernels, floats } = createWorkspace(
      4 * layout.size + (2 * layers + 3) * layerSize + BATCH * (inputs + 1 + nextStates) + turnedSize,
    );
    const layerBuffer = (): Address => floats(layerSize).byteOffset;
    this.#shape = shape;
    this.#layout = layout;
    this.#kernels = kernels;
    this.weights = floats(layout.size);
    this.gradients = floats(layout.size);
    this.#averages = floats(2 * layout.size);
    this.#inputs = floats(BATCH * inputs);
    this.#raw = range(layers).map(layerBuffer);
    this.#mixed = layout.stitches.length > 0 ? range(layers).map(layerBuffer) : this.#raw;
    this.#dropped = layerBuffer();
    this.#slope = layerBuffer();
    this.#spare = layerBuffer();
    this.#turned = floats(turnedSize).byteOffset;
    this.#logits = layout.heads.map(({ outputs }) => floats(BATCH * outputs));
  }

  /** Glorot's uniform weights, and an optimiser that has taken no step. */
  reset(random: Random): void {
    this.weights.fill(0);
    this.#averages.fill(0);
    this.#steps = 0;
    for (const { matrix, inputs, outputs } of [...this.#layout.hidden.flat(), ...this.#layout.heads]) {
      const reach = Math.sqrt(6 / (inputs + outputs));
      for (let at = 0; at < inputs * outputs; at++) this.weights[matrix + at] = reach * (2 * random() - 1);
    }
    for (const stitch of this.#layout.stitches) this.weights.set(STITCH_START, stitch);
  }

  /** The log odds of the present state. */
  logits(rows: readonly Float64Array[]): number[] {
    const found: number[] = [];
    for (let start = 0; start < rows.length; start += BATCH) {
      const count = Math.min(BATCH, rows.length - start);
      for (let row = 0; row < count; row++) this.#inputs.set(rows[start + row]!, row * this.#shape.inputs);
      this.#forward(count, 0, 0);
      for (let row = 0; row < count; row++) found.push(this.#logits[0]![row]!);
    }
    return found;
  }

  /** Returns the batch's loss and leaves its gradients in `gradients`. `seed` decides which units drop out. */
  differentiate(batch: Sample, dropout: number, seed: number): number {
    for (let row = 0; row < batch.length; row++) this.#inputs.set(batch[row]!.x, row * this.#shape.inputs);
    this.#forward(batch.length, dropout, seed);
    let loss = 0;
    for (let task = 0; task < this.#logits.length; task++) loss += this.#taskLoss(batch, task);
    this.#backward(batch.length, dropout, seed);
    return loss;
  }

  update(rate: number): void {
    const { size } = this.#layout;
    const means = this.#averages.byteOffset;
    this.#kernels.adam(
      this.#weight(0),
      this.#gradient(0),
      means,
      means + size * FLOAT,
      size,
      ++this.#steps,
      rate,
      1,
    );
  }

  #forward(rows: number, dropout: number, seed: number): void {
    const kernels = this.#kernels;
    const { hidden, heads, stitches } = this.#layout;
    const towers = hidden[0]!.length;
    const count = rows * this.#shape.units;
    for (let layer = 0; layer < hidden.length; layer++) {
      const raw = this.#raw[layer]!;
      for (let tower = 0; tower < towers; tower++)
        this.#apply(
          hidden[layer]![tower]!,
          raw + tower * count * FLOAT,
          this.#inputOf(layer, tower, count),
          rows,
        );
      kernels.tanh(raw, raw, towers * count);
      if (towers > 1)
        kernels.multiply(this.#mixed[layer]!, this.#weight(stitches[layer]!), raw, 0, 2, 2, count);
    }
    kernels.thin(this.#dropped, this.#mixed.at(-1)!, 0, 0, towers * count, dropout, seed);
    for (let task = 0; task < heads.length; task++)
      this.#apply(
        heads[task]!,
        this.#logits[task]!.byteOffset,
        this.#dropped + (task % towers) * count * FLOAT,
        rows,
      );
  }

  /** Mean binary cross-entropy over the cases that have this task's targets. Replaces its logits by their gradients. */
  #taskLoss(batch: Sample, task: number): number {
    const logits = this.#logits[task]!;
    const { outputs } = this.#layout.heads[task]!;
    const logVariance = this.#layout.logVariances[task];
    const weight = logVariance === undefined ? 1 : taskWeight(this.weights[logVariance]!);
    let terms = 0;
    for (const { next } of batch) if (task === 0 || next) terms += outputs;
    let loss = 0;
    for (let row = 0; row < batch.length; row++) {
      const { y, next } = batch[row]!;
      for (let output = 0, at = row * outputs; output < outputs; output++, at++) {
        const target = task === 0 ? y : next?.[output];
        if (target === undefined) {
          logits[at] = 0;
          continue;
        }
        const chance = logistic(logits[at]!);
        loss += crossEntropy(chance, target) / terms;
        logits[at] = (weight * (chance - target)) / terms;
      }
    }
    if (logVariance === undefined) return loss;
    // A batch without the task says nothing about its variance.
    const regulariser = terms > 0 ? 0.5 : 0;
    this.gradients[logVariance] = regulariser - weight * loss;
    return weight * loss + regulariser * this.weights[logVariance]!;
  }

  #backward(rows: number, dropout: number, seed: number): void {
    const kernels = this.#kernels;
    const { hidden, heads, stitches } = this.#layout;
    const towers = hidden[0]!.length;
    const count = rows * this.#shape.units;
    const towerBytes = count * FLOAT;
    for (let task = 0; task < heads.length; task++) {
      const isShared = task >= towers;
      const offset = (task % towers) * towerBytes;
      const into = isShared ? this.#spare : this.#slope + offset;
      this.#reverse(heads[task]!, this.#logits[task]!.byteOffset, this.#dropped + offset, into, rows);
      if (isShared) kernels.addScaled(this.#slope, this.#spare, count, 1);
    }
    kernels.thin(this.#slope, this.#slope, 0, 0, towers * count, dropout, seed);
    for (let layer = hidden.length - 1; layer >= 0; layer--) {
      const raw = this.#raw[layer]!;
      if (towers > 1) {
        for (let cell = 0; cell < 4; cell++)
          this.gradients[stitches[layer]! + cell] = kernels.dot(
            this.#slope + (cell >> 1) * towerBytes,
            raw + (cell & 1) * towerBytes,
            count,
          );
        kernels.multiplyTransposed(this.#spare, this.#weight(stitches[layer]!), this.#slope, 2, 2, count);
        this.#swap();
      }
      kernels.tanhGradient(this.#slope, this.#slope, raw, towers * count);
      for (let tower = 0; tower < towers; tower++) {
        const into = layer > 0 ? this.#spare + tower * towerBytes : null;
        this.#reverse(
          hidden[layer]![tower]!,
          this.#slope + tower * towerBytes,
          this.#inputOf(layer, tower, count),
          into,
          rows,
        );
      }
      this.#swap();
    }
  }

  #apply({ matrix, bias, inputs, outputs }: Dense, out: Address, input: Address, rows: number): void {
    this.#kernels.multiply(out, input, this.#weight(matrix), this.#weight(bias), rows, inputs, outputs);
  }

  /** A dense layer's own gradients and, at `into`, that of its input. */
  #reverse(
    { matrix, bias, inputs, outputs }: Dense,
    slope: Address,
    input: Address,
    into: Address | null,
    rows: number,
  ): void {
    const kernels = this.#kernels;
    kernels.multiplyTransposed(this.#gradient(matrix), input, slope, rows, inputs, outputs);
    kernels.columnSums(this.#gradient(bias), slope, rows, outputs);
    if (into === null) return;
    kernels.transpose(this.#turned, this.#weight(matrix), inputs, outputs);
    kernels.multiply(into, slope, this.#turned, 0, rows, outputs, inputs);
  }

  #inputOf(layer: number, tower: number, count: number): Address {
    return layer === 0 ? this.#inputs.byteOffset : this.#mixed[layer - 1]! + tower * count * FLOAT;
  }

  #swap(): void {
    [this.#slope, this.#spare] = [this.#spare, this.#slope];
  }

  #weight(position: number): Address {
    return this.weights.byteOffset + position * FLOAT;
  }

  #gradient(position: number): Address {
    return this.gradients.byteOffset + position * FLOAT;
  }
}

/** 1/(2σ²). */
export function taskWeight(logVariance: number): number {
  return Math.exp(-logVariance) / 2;
}

export function crossEntropy(chance: number, target: number): number {
  return -Math.log(Math.max(1e-12, target === 1 ? chance : 1 - chance));
}

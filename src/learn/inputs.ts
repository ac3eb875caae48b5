import { max, median, mode, quantile, sum } from "d3-array";

export interface Sequence {
  names: string[];
  stepMs: number;
  /** A row of `names.length` values for each step. */
  values: Float32Array;
  /** 1 for each step that was measured. */
  present: Uint8Array;
}

/** By modality. A trial may lack any. */
export type Sequences = Record<string, Sequence>;

/** How one modality is put before a network. All of it comes from the training set. */
export interface Modality {
  name: string;
  measures: string[];
  /** The same for every trial, so that a longer trial has more steps and a delay stays a delay. */
  stepMs: number;
  steps: number;
  /** The median length of a training trial. A model saved by an early release lacks it. */
  usualMs?: number;
  means: number[];
  /** 0 for a measure that never varied, which the network then never sees. */
  sds: number[];
}

/** One trial's modality at the fixed length, scaled. Missing steps and padding are zero and not present. */
export interface Padded {
  values: Float32Array;
  present: Uint8Array;
}

/** In standard deviations, so that a tracking slip cannot swamp a trial. */
const LARGEST_VALUE = 6;
/** Rounding leaves a constant measure this much spread. */
const SMALLEST_SD = 1e-6;

/** Every modality that some training trial has, with its width read from the data. */
export function describeModalities(training: readonly Sequences[], mostSteps: number): Modality[] {
  const names = [...new Set(training.flatMap((trial) => Object.keys(trial)))].sort();
  return names.flatMap((name) => {
    const sequences = training.flatMap((trial) => trial[name] ?? []).filter(isMeasured);
    return sequences[0] ? [describe(name, sequences[0], sequences, mostSteps)] : [];
  });
}

export function isMeasured(sequence: Sequence | undefined): boolean {
  return sequence?.present.includes(1) ?? false;
}

export function padAll(modalities: readonly Modality[], sequences: Sequences): Padded[] {
  return modalities.map((modality) => pad(modality, sequences[modality.name]));
}

/** Averages frames into the modality's steps. A trial that is too long keeps its end, where the child answers. */
export function pad(modality: Modality, sequence: Sequence | undefined): Padded {
  const { steps, measures, means, sds } = modality;
  const width = measures.length;
  const totals = new Float32Array(steps * width);
  const counts = new Uint32Array(steps);
  if (sequence) {
    checkMeasures(modality, sequence);
    const framesInStep = modality.stepMs / sequence.stepMs;
    const skipped = Math.max(0, sequence.present.length - Math.floor(steps * framesInStep));
    for (let frame = skipped; frame < sequence.present.length; frame++) {
      if (!sequence.present[frame]) continue;
      const step = Math.floor((frame - skipped) / framesInStep);
      counts[step]!++;
      for (let column = 0; column < width; column++) {
        totals[step * width + column]! += sequence.values[frame * width + column]!;
      }
    }
  }
  for (const [step, count] of counts.entries()) {
    if (count === 0) continue;
    for (let column = 0, at = step * width; column < width; column++, at++) {
      const scaled = sds[column] === 0 ? 0 : (totals[at]! / count - means[column]!) / sds[column]!;
      totals[at] = Math.min(LARGEST_VALUE, Math.max(-LARGEST_VALUE, scaled));
    }
  }
  return { values: totals, present: Uint8Array.from(counts, (count) => Math.min(1, count)) };
}

function describe(name: string, { names }: Sequence, sequences: Sequence[], mostSteps: number): Modality {
  for (const sequence of sequences) checkMeasures({ name, measures: names }, sequence);
  const stepMs = mode(sequences, (sequence) => sequence.stepMs);
  const lengths = sequences.map((sequence) => (sequence.present.length * sequence.stepMs) / stepMs);
  // One runaway trial must not coarsen the steps of all the others.
  const frames = Math.min(max(lengths)!, 2 * quantile(lengths, 0.9)!);
  const framesInStep = Math.ceil(frames / mostSteps);
  // WebGL packs values in blocks of two by two, and reshapes an even length without a draw.
  const steps = 2 * Math.ceil(frames / framesInStep / 2);

  const count = sum(sequences, ({ present }) => sum(present));
  const meansOf = (term: (value: number, column: number) => number): number[] => {
    const totals = new Float64Array(names.length);
    for (const { values, present } of sequences) {
      for (let frame = 0; frame < present.length; frame++) {
        if (!present[frame]) continue;
        for (let column = 0; column < names.length; column++)
          totals[column]! += term(values[frame * names.length + column]!, column);
      }
    }
    return Array.from(totals, (total) => total / count);
  };
  const means = meansOf((value) => value);
  const sds = meansOf((value, column) => (value - means[column]!) ** 2)
    .map(Math.sqrt)
    .map((sd) => (sd < SMALLEST_SD ? 0 : sd));
  const usualMs = median(lengths)! * stepMs;
  return { name, measures: names, stepMs: stepMs * framesInStep, steps, usualMs, means, sds };
}

function checkMeasures({ name, measures }: Pick<Modality, "name" | "measures">, { names }: Sequence): void {
  if (names.join() !== measures.join()) {
    throw new Error(
      `The ${name} features (${names.join(", ")}) are not the model's (${measures.join(", ")}).`,
    );
  }
}

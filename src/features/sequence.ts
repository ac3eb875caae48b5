import type { Sequence } from "../study/records/features";

/** Ten steps a second, for every measure that Cuebook takes itself. */
export const STEP_MS = 100;

export function emptySequence(names: readonly string[], steps: number, stepMs = STEP_MS): Sequence {
  const values = new Float32Array(steps * names.length);
  return { names: [...names], stepMs, values, present: new Uint8Array(steps) };
}

export function setStep({ values, present }: Sequence, step: number, measures: ArrayLike<number>): void {
  values.set(measures, step * measures.length);
  present[step] = 1;
}

/** One measure at the steps where it was measured. */
export function measured({ names, values, present }: Sequence, name: string): number[] {
  const column = names.indexOf(name);
  return Array.from(present.keys())
    .filter((step) => present[step])
    .map((step) => values[step * names.length + column]!);
}

/** The steps that are over by `endMs`. */
export function cutAt(sequence: Sequence, endMs: number | null): Sequence {
  if (endMs === null) return sequence;
  const steps = Math.max(0, Math.floor(endMs / sequence.stepMs));
  return {
    ...sequence,
    values: sequence.values.slice(0, steps * sequence.names.length),
    present: sequence.present.slice(0, steps),
  };
}

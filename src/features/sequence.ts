import { sum } from "d3-array";
import type { Sequence } from "../study/records/features";

/** Ten steps a second, for every measure that Cuebook takes itself. */
export const STEP_MS = 100;

/** How long a face is watched at rest before the camera is judged. */
export const CALIBRATION_STEPS = 40;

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

/** The steps from the one under way at `startMs` to the last that is over by `endMs`. */
export function stepsBetween(sequence: Sequence, startMs: number, endMs: number): Sequence {
  const [from = 0, to = 0] = [startMs, endMs].map((ms) => Math.max(0, Math.floor(ms / sequence.stepMs)));
  const width = sequence.names.length;
  return {
    ...sequence,
    values: sequence.values.slice(from * width, to * width),
    present: sequence.present.slice(from, to),
  };
}

/** Sequences of the same measures, one after another. */
export function joined(parts: readonly Sequence[]): Sequence {
  const { names, stepMs } = parts[0]!;
  const whole = emptySequence(
    names,
    sum(parts, ({ present }) => present.length),
    stepMs,
  );
  let step = 0;
  for (const { values, present } of parts) {
    whole.values.set(values, step * names.length);
    whole.present.set(present, step);
    step += present.length;
  }
  return whole;
}

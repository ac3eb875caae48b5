import { range } from "d3-array";
import type { Padded } from "./inputs";

export interface Pooled {
  means: number[];
  sds: number[];
  highest: number[];
  /** The share of the steps that were measured, which grows with the trial's length. */
  measured: number;
}

/** Each measure over a trial's measured steps, whatever their order. All zero where there are none. */
function pool({ values, present }: Padded): Pooled {
  const width = values.length / present.length;
  const steps = range(present.length).filter((step) => present[step]);
  const count = Math.max(1, steps.length);
  const pooled: Pooled = { means: [], sds: [], highest: [], measured: steps.length / present.length };
  for (let column = 0; column < width; column++) {
    let [total, squares, highest] = [0, 0, steps.length > 0 ? -Infinity : 0];
    for (const step of steps) {
      const value = values[step * width + column]!;
      total += value;
      squares += value * value;
      highest = Math.max(highest, value);
    }
    pooled.means.push(total / count);
    pooled.sds.push(Math.sqrt(Math.max(0, squares / count - (total / count) ** 2)));
    pooled.highest.push(highest);
  }
  return pooled;
}

export function pooledRow(input: readonly Padded[]): number[] {
  return input
    .map(pool)
    .flatMap(({ means, sds, highest, measured }) => [...means, ...sds, ...highest, measured]);
}

export function meanRow(input: readonly Padded[]): number[] {
  return input.flatMap((padded) => pool(padded).means);
}

import { fsum } from "d3-array";
import { pOfT } from "./distributions";
import { type Estimate, type Interval, undefinedBecause, Z_95 } from "./estimate";
import { meanOf } from "./t-tests";

/** Pearson's r of independent pairs, with a two-sided p and Fisher's z interval. */
export function pearson(
  x: readonly number[],
  y: readonly number[],
): Estimate<Interval & { df: number; p: number }> {
  if (x.length < 4) return undefinedBecause("A correlation needs at least four pairs.");
  if (isConstant(x) || isConstant(y)) return undefinedBecause("One of the two does not vary.");
  const [a, b] = [centred(x), centred(y)];
  const r = Math.max(-1, Math.min(1, dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b))));
  const df = x.length - 2;
  const margin = Z_95 / Math.sqrt(x.length - 3);
  return {
    kind: "value",
    value: r,
    df,
    p: pOfT(r * Math.sqrt(df / (1 - r * r)), df),
    low: Math.tanh(Math.atanh(r) - margin),
    high: Math.tanh(Math.atanh(r) + margin),
  };
}

function isConstant(values: readonly number[]): boolean {
  return values.every((value) => value === values[0]);
}

function centred(values: readonly number[]): number[] {
  const mean = meanOf(values);
  return values.map((value) => value - mean);
}

function dot(a: readonly number[], b: readonly number[]): number {
  return fsum(a, (value, index) => value * b[index]!);
}

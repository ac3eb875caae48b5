import betainc from "@stdlib/math-base-special-betainc";
import gammainc from "@stdlib/math-base-special-gammainc";
import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import type { Interval } from "./estimate";

// Both are tails computed as such: one minus a distribution function would round a tiny p to 0.

/** Two-sided. */
export function pOfT(t: number, df: number): number {
  return Number.isFinite(t) ? betainc(df / (df + t * t), df / 2, 0.5, true, false) : 0;
}

export function pOfChiSquare(chiSquare: number, df: number): number {
  return gammainc(chiSquare / 2, df / 2, true, true);
}

export function tInterval(value: number, standardError: number, df: number): Interval {
  const margin = tQuantile(0.975, df) * standardError;
  return { low: value - margin, high: value + margin };
}

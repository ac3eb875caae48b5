import { fsum, variance } from "d3-array";
import { pOfT, tInterval } from "./distributions";
import { type Estimate, type Interval, undefinedBecause } from "./estimate";

/** `value` is a mean or a difference of means, with its 95% interval and a two-sided p. */
export type TTest = Estimate<Interval & { t: number; df: number; p: number }>;

/** A standard error this small beside the mean is rounding, not spread. */
const ROUNDING = 1e-14;

export function oneSampleT(values: readonly number[], expected = 0): TTest {
  if (values.length < 2) return undefinedBecause("A t-test needs at least two values.");
  const standardError = Math.sqrt(variance(values)! / values.length);
  return tTest(meanOf(values), standardError, values.length - 1, expected);
}

/** The mean of `x` minus the mean of `y`, without assuming equal variances. */
export function welchT(x: readonly number[], y: readonly number[]): TTest {
  if (x.length < 2 || y.length < 2)
    return undefinedBecause("A t-test needs at least two values in each group.");
  const [a, b] = [variance(x)! / x.length, variance(y)! / y.length];
  const df = (a + b) ** 2 / (a ** 2 / (x.length - 1) + b ** 2 / (y.length - 1));
  return tTest(meanOf(x) - meanOf(y), Math.sqrt(a + b), df);
}

export function tTest(value: number, standardError: number, df: number, expected = 0): TTest {
  if (standardError <= ROUNDING * Math.max(1, Math.abs(value)))
    return undefinedBecause("The values do not vary.");
  const t = (value - expected) / standardError;
  return { kind: "value", value, t, df, p: pOfT(t, df), ...tInterval(value, standardError, df) };
}

export function meanOf(values: readonly number[]): number {
  return fsum(values) / values.length;
}

export function pOrNull(test: Estimate<{ p: number }>): number | null {
  return test.kind === "value" ? test.p : null;
}

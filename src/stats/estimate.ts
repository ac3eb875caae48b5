/** A statistic, or the reason in words why these data have none. Never NaN. */
export type Estimate<Detail = unknown> = ({ kind: "value"; value: number } & Detail) | Undefined;

export interface Undefined {
  kind: "undefined";
  /** A whole sentence, fit to show. */
  reason: string;
}

/** A 95% interval. */
export interface Interval {
  low: number;
  high: number;
}

/** How many standard errors a 95% interval reaches each way, in a large sample. */
export const Z_95 = 1.959963984540054;

export function estimate(value: number): Estimate {
  return { kind: "value", value };
}

export function undefinedBecause(reason: string): Undefined {
  return { kind: "undefined", reason };
}

export function valueOrNull(result: Estimate): number | null {
  return result.kind === "value" ? result.value : null;
}

/** "0.72", or "undefined". */
export function formatEstimate(result: Estimate, digits = 2): string {
  return result.kind === "value" ? formatDecimal(result.value, digits) : "undefined";
}

/** "0.61 to 0.83". */
export function formatInterval({ low, high }: Interval, digits = 2): string {
  return `${formatDecimal(low, digits)} to ${formatDecimal(high, digits)}`;
}

/** Never "-0.00". */
export function formatDecimal(value: number, digits = 2): string {
  return Number(value.toFixed(digits)).toFixed(digits);
}

/** "0.042", or "<0.001". */
export function formatP(p: number): string {
  return p < 0.001 ? "<0.001" : p.toFixed(3);
}

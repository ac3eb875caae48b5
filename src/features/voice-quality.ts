import { greatest, maxIndex, mean, pairs, range } from "d3-array";

// Each takes a voiced window and its period, in samples.

/** How far a cycle's length may be from the period. */
const WIDEST_DRIFT = 0.15;
const WIDEST_H1_H2_DB = 40;

/** H1-H2: the first harmonic's level over the second's. It is high in a breathy voice and low in a pressed one. */
export function firstHarmonicsDb(samples: Float32Array, period: number): number {
  const power = (harmonic: number): number => {
    let [real, imaginary] = [0, 0];
    for (let at = 0; at < samples.length; at++) {
      const windowed = samples[at]! * Math.sin((Math.PI * (at + 0.5)) / samples.length) ** 2;
      const angle = (2 * Math.PI * harmonic * at) / period;
      real += windowed * Math.cos(angle);
      imaginary += windowed * Math.sin(angle);
    }
    return real ** 2 + imaginary ** 2 + Number.EPSILON;
  };
  return Math.max(-WIDEST_H1_H2_DB, Math.min(WIDEST_H1_H2_DB, 10 * Math.log10(power(1) / power(2))));
}

/**
 * Local jitter and shimmer: the mean change from one cycle to the next in length and in level, as a share of the mean.
 * A cycle ends where its waveform matches best again. NaN where the window holds too few cycles.
 */
export function cycleChanges(samples: Float32Array, period: number): { jitter: number; shimmer: number } {
  const width = Math.round(period);
  const lags = range(Math.floor(period * (1 - WIDEST_DRIFT)), Math.ceil(period * (1 + WIDEST_DRIFT)) + 1);
  const product = (a: number, b: number): number => {
    let total = 0;
    for (let at = 0; at < width; at++) total += samples[a + at]! * samples[b + at]!;
    return total;
  };
  const lengths: number[] = [];
  const levels: number[] = [];
  // A little before a pulse, so that no cycle holds parts of two.
  const pulse = maxIndex(samples.subarray(0, width), Math.abs);
  for (let start = (pulse + Math.round(0.8 * width)) % width; start + width <= samples.length;) {
    levels.push(Math.sqrt(product(start, start)));
    if (start + lags.at(-1)! + width > samples.length) break;
    const match = lags.map(
      (lag) => product(start, start + lag) / Math.sqrt(product(start + lag, start + lag)),
    );
    const best = greatest(range(1, lags.length - 1), (at) => match[at]!);
    if (best === undefined) break;
    const [before, peak, after] = match.slice(best - 1, best + 2) as [number, number, number];
    const isPeak = peak > before && peak > after;
    lengths.push(lags[best]! + (isPeak ? (before - after) / (2 * (before - 2 * peak + after)) : 0));
    start += lags[best]!;
  }
  return { jitter: relativeChange(lengths), shimmer: relativeChange(levels) };
}

function relativeChange(values: number[]): number {
  return (mean(pairs(values, (a, b) => Math.abs(a - b))) ?? NaN) / (mean(values) ?? NaN);
}

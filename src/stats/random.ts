import { shuffler } from "d3-array";

/** Uniform from 0 up to, but not including, 1. d3-random's distributions take it as their `source`. */
export type Random = () => number;

/** The same numbers for the same integer seed, on every device. */
export function seededRandom(seed: number): Random {
  // Unscrambled, the seeds 1, 2 and 3 would start with nearly the same number.
  const scrambled = Math.imul(seed ^ (seed >>> 15), 0x9e3779b1);
  // The numbers of d3's randomLcg, which boxes its state at each call. Resampling spent most of its time on that.
  const state = Int32Array.of(scrambled ^ (scrambled >>> 13));
  return () => ((state[0] = Math.imul(state[0]!, 0x19660d) + 0x3c6ef35f) >>> 0) / 2 ** 32;
}

export function shuffled<Item>(items: readonly Item[], random: Random): Item[] {
  return shuffler(random)([...items]);
}

import { shuffler } from "d3-array";
import { randomLcg } from "d3-random";

/** Uniform from 0 up to, but not including, 1. d3-random's distributions take it as their `source`. */
export type Random = () => number;

/** The same numbers for the same integer seed, on every device. */
export function seededRandom(seed: number): Random {
  // Unscrambled, the seeds 1, 2 and 3 would start with nearly the same number.
  const scrambled = Math.imul(seed ^ (seed >>> 15), 0x9e3779b1);
  return randomLcg((scrambled ^ (scrambled >>> 13)) >>> 0);
}

export function shuffled<Item>(items: readonly Item[], random: Random): Item[] {
  return shuffler(random)([...items]);
}

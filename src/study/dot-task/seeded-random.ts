import { randomLcg } from "d3-random";
import { derivedId } from "../ids";

/** Numbers from 0 up to 1 that follow from the parts alone. */
export function seededRandom(...parts: (string | number)[]): () => number {
  return randomLcg(Number.parseInt(derivedId(...parts).slice(0, 8), 16) / 2 ** 32);
}

import { hashText } from "./ids";

/**
 * A seeded shuffle in which each item's place follows from its id alone. Adding or removing items never reorders
 * the rest, and the order in which they are given does not matter.
 */
export function shuffled<Item extends { id: string }>(items: readonly Item[], seed: string): Item[] {
  const start = Number.parseInt(hashText(seed).slice(0, 8), 16);
  return items
    .map((item) => ({ item, place: placeOf(item.id, start) }))
    .sort((a, b) => a.place - b.place || (a.item.id < b.item.id ? -1 : 1))
    .map(({ item }) => item);
}

/** A multiply-and-shift hash. SHA-256 would take a quarter of a second over 20,000 trials. */
function placeOf(id: string, start: number): number {
  let hash = start;
  for (let index = 0; index < id.length; index++) {
    hash = Math.imul(hash ^ id.charCodeAt(index), 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35);
    hash ^= hash >>> 13;
  }
  return hash >>> 0;
}

import { descending, range, sum } from "d3-array";
import { seededRandom } from "./seeded-random";
import type { PlannedTrial, Side } from "./trial-plan";

/** In shares of the side of a square panel. */
export interface Dot {
  x: number;
  y: number;
  radius: number;
}

/** The share of its panel that the array with the greater area covers. */
const GREATER_AREA = 0.14;
/** Dots of one array differ in area by up to this share, so that no single dot gives the answer away. */
const SPREAD = 0.3;
export const DOT_GAP = 0.025;
export const PANEL_MARGIN = 0.05;
const TRIES_PER_DOT = 200;

/**
 * The total areas are in the ratio of the counts: the same way round if congruent, and reversed if not.
 * `attempt` gives fresh dots for a trial that is shown again.
 */
export function dotArrays(
  { pair, moreSide, isCongruent, seed }: PlannedTrial,
  attempt = 0,
): Record<Side, Dot[]> {
  const random = seededRandom(seed, attempt);
  const lesserArea = (GREATER_AREA * pair.fewer) / pair.more;
  const more = scatter(pair.more, isCongruent ? GREATER_AREA : lesserArea, random);
  const fewer = scatter(pair.fewer, isCongruent ? lesserArea : GREATER_AREA, random);
  return moreSide === "left" ? { left: more, right: fewer } : { left: fewer, right: more };
}

function scatter(count: number, area: number, random: () => number): Dot[] {
  const weights = range(count).map(() => 1 + SPREAD * (2 * random() - 1));
  const radii = weights.map((weight) => Math.sqrt((area * weight) / sum(weights) / Math.PI)).sort(descending);
  let dots: Dot[] = [];
  while (dots.length < count) {
    const dot = freeSpot(radii[dots.length]!, dots, random);
    // The first dots can leave no room for a later one.
    dots = dot ? [...dots, dot] : [];
  }
  return dots;
}

function freeSpot(radius: number, others: readonly Dot[], random: () => number): Dot | null {
  const edge = PANEL_MARGIN + radius;
  for (let tries = 0; tries < TRIES_PER_DOT; tries++) {
    const [x, y] = [edge + random() * (1 - 2 * edge), edge + random() * (1 - 2 * edge)];
    const isClear = (other: Dot): boolean =>
      Math.hypot(x - other.x, y - other.y) >= radius + other.radius + DOT_GAP;
    if (others.every(isClear)) return { x, y, radius };
  }
  return null;
}

import { median } from "d3-array";
import type { Sequence } from "../study/records/features";
import { measured } from "./sequence";

/**
 * Takes one participant's resting face off each of their clips: the median of each named measure over every frame of
 * `resting`, by default all the clips. One clip's own median would erase a smile that lasts through it.
 */
export function relativeToBaseline(
  clips: readonly Sequence[],
  names: readonly string[],
  resting = clips,
): Sequence[] {
  const baseline = new Map(
    names.map((name) => [name, median(resting.flatMap((clip) => measured(clip, name))) ?? NaN]),
  );
  return clips.map((clip) => {
    const offsets = clip.names.map((name) => baseline.get(name) ?? 0);
    // A measure that could not be taken, at a step or at rest, is NaN, and so comes out at the baseline.
    const values = clip.values.map((value, index) => value - offsets[index % offsets.length]! || 0);
    return { ...clip, values };
  });
}

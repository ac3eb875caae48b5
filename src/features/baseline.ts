import { median } from "d3-array";
import type { Sequence, Sequences } from "../study/records/features";
import { FACE_MEASURES } from "./face-measures";

/**
 * Takes one participant's resting face off each of their clips: the median of each face measure over every frame of
 * all the clips given. A single clip's own median would erase a smile that lasts through it. No label is used.
 */
export function relativeToBaseline(clips: readonly Sequences[]): Sequences[] {
  const videos = clips.flatMap(({ video }) => video ?? []);
  const baseline = new Map<string, number | undefined>(
    FACE_MEASURES.map((name) => [name, median(videos.flatMap((video) => measured(video, name)))]),
  );
  return clips.map((clip) => {
    if (!clip.video) return clip;
    const offsets = clip.video.names.map((name) => baseline.get(name) ?? 0);
    const values = clip.video.values.map((value, index) => value - offsets[index % offsets.length]!);
    return { ...clip, video: { ...clip.video, values } };
  });
}

/** One measure at the steps where it was measured. */
export function measured({ names, values, present }: Sequence, name: string): number[] {
  const column = names.indexOf(name);
  return Array.from(present.keys())
    .filter((step) => present[step])
    .map((step) => values[step * names.length + column]!);
}

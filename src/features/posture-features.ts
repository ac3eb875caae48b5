import { bisectRight } from "d3-array";
import { type Frames, type Joint, JOINTS } from "../study/records/posture";

const SPREAD_SECONDS = [5, 10, 20];
const CHANGE_SECONDS = [3, 20];
const SPEED_SECONDS = [3, 5, 10, 20];
const LONGEST_MS = 20_000;
/** Within this distance of their median, a student counts as upright. */
const UPRIGHT_METRES = 0.05;

/** A joint's tracked frames. A step is the way from the tracked frame before. */
interface Track {
  timesMs: number[];
  distances: Float64Array;
  depths: number[];
  steps: Float64Array;
  sortedDistances: (start: number, end: number) => Float64Array;
}

/**
 * Returns a function that gives the posture features, by name, of the time up to `endMs`. "So far" starts at `sinceMs`.
 * Both count from the first frame, and no later frame has any effect. With no frame in the last 20 s there are none.
 */
export function postureMeasurer(frames: Frames): (sinceMs: number, endMs: number) => Map<string, number> {
  const tracks = JOINTS.flatMap((joint) => {
    const points = frames.joints[joint];
    return points ? { joint, track: trackOf(frames.timesMs, points) } : [];
  });
  return (sinceMs, endMs) =>
    new Map(tracks.flatMap(({ joint, track }) => jointFeatures(joint, track, sinceMs, endMs)));
}

function jointFeatures(joint: Joint, track: Track, sinceMs: number, endMs: number): [string, number][] {
  const { timesMs, distances, depths, steps } = track;
  const end = bisectRight(timesMs, endMs);
  const startOf = (seconds: number): number => bisectRight(timesMs, endMs - seconds * 1000);
  if (startOf(LONGEST_MS / 1000) === end) return [];
  const spans = [
    { name: "so_far", start: Math.min(bisectRight(timesMs, sinceMs - 1e-6), startOf(LONGEST_MS / 1000)) },
    ...SPREAD_SECONDS.map((seconds) => ({ name: `${seconds}s`, start: startOf(seconds) })),
  ].map(({ name, start }, at) => {
    const values = distances.subarray(start, end);
    return { name, values, ...summaryOf(values, at === 0 ? track.sortedDistances(start, end) : undefined) };
  });
  // Steps between two frames that both lie in the span.
  const overSteps = (seconds: number, measure: (at: number) => number): Float64Array => {
    const first = startOf(seconds) + 1;
    return new Float64Array(Math.max(0, end - first)).map((_, at) => measure(first + at));
  };

  const found: [string, number][] = [
    ["last_distance", distances[end - 1]!],
    ["last_z", depths[end - 1]!],
  ];
  for (const span of spans)
    for (const part of ["min", "max", "median", "variance"] as const)
      found.push([`distance_${part}_${span.name}`, span[part]]);
  for (const seconds of CHANGE_SECONDS) {
    const radial = overSteps(seconds, (at) => Math.abs(distances[at]! - distances[at - 1]!));
    found.push([`position_change_${seconds}s`, summaryOf(overSteps(seconds, (at) => steps[at]!)).sum]);
    found.push([`distance_change_${seconds}s`, summaryOf(radial).sum]);
  }
  for (const seconds of SPEED_SECONDS) {
    const speeds = summaryOf(
      overSteps(seconds, (at) => (1000 * steps[at]!) / (timesMs[at]! - timesMs[at - 1]!)),
    );
    for (const part of ["mean", "median", "max", "variance"] as const)
      found.push([`speed_${part}_${seconds}s`, speeds[part]]);
  }
  if (joint === "head")
    for (const { name, values } of spans) found.push(...leanShares(values, spans[0]!.median, name));
  return found.map(([name, value]) => [`posture_${joint}_${name}`, value]);
}

function leanShares(distances: Float64Array, usual: number, span: string): [string, number][] {
  let [forward, back] = [0, 0];
  for (const distance of distances) {
    if (distance < usual - UPRIGHT_METRES) forward++;
    if (distance > usual + UPRIGHT_METRES) back++;
  }
  const counts = Object.entries({ forward, upright: distances.length - forward - back, back });
  return counts.map(([lean, count]) => [`${lean}_${span}`, count / distances.length]);
}

/** Every part is NaN for no values. The variance divides by n. */
export function summaryOf(
  values: Float64Array,
  sorted: Float64Array = values.toSorted(),
): Record<"min" | "max" | "median" | "sum" | "mean" | "variance", number> {
  const count = values.length;

  let [sum, squares] = [count === 0 ? NaN : 0, 0];
  for (let at = 0; at < count; at++) sum += values[at]!;
  for (let at = 0; at < count; at++) squares += (values[at]! - sum / count) ** 2;
  const median = (sorted[(count - 1) >> 1]! + sorted[count >> 1]!) / 2;
  return {
    min: sorted[0] ?? NaN,
    max: sorted.at(-1) ?? NaN,
    median,
    sum,
    mean: sum / count,
    variance: squares / count,
  };
}

function trackOf(frameTimesMs: Float64Array, points: Float32Array): Track {
  const [timesMs, depths]: [number[], number[]] = [[], []];
  const distances = new Float64Array(frameTimesMs.length);
  const steps = new Float64Array(frameTimesMs.length);
  let [lastX, lastY, lastZ] = [0, 0, 0];
  for (let frame = 0; frame < frameTimesMs.length; frame++) {
    const [x, y, z] = [points[3 * frame]!, points[3 * frame + 1]!, points[3 * frame + 2]!];
    if (Number.isNaN(x + y + z) || frameTimesMs[frame] === timesMs.at(-1)) continue;
    distances[timesMs.length] = Math.sqrt(x * x + y * y + z * z);
    steps[timesMs.length] = Math.sqrt((x - lastX) ** 2 + (y - lastY) ** 2 + (z - lastZ) ** 2);
    timesMs.push(frameTimesMs[frame]!);
    depths.push(z);
    [lastX, lastY, lastZ] = [x, y, z];
  }
  return { timesMs, distances, depths, steps, sortedDistances: growingSorter(distances) };
}

/** Sorts a stretch of the values. Applying a detector asks for ever longer ones, so it merges in only what is new. */
function growingSorter(values: Float64Array): (start: number, end: number) => Float64Array {
  const sorted = new Float64Array(values.length);
  let [from, to] = [0, 0];
  return (start, end) => {
    if (start !== from || end < to) from = to = start;
    const added = values.subarray(to, end).toSorted();
    for (let old = to - from - 1, fresh = added.length - 1; fresh >= 0;) {
      const place = old + fresh + 1;
      sorted[place] = old >= 0 && sorted[old]! > added[fresh]! ? sorted[old--]! : added[fresh--]!;
    }
    to = end;
    return sorted.subarray(0, end - start);
  };
}

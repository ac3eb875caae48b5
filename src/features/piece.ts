import { sampleFrames, sampleSound, type Steps } from "../media/sampling";
import type { VideoFile } from "../media/video-file";
import type { ExtractionSummary } from "../study/records/features";
import type { Face } from "./face";
import {
  BodyMeasurer,
  type BodyStep,
  FaceFinder,
  HandMeasurer,
  LONGEST_SIDE,
  type MeasuredStep,
  type Sighting,
} from "./frame-measurers";
import type { Tracker } from "./tracker";
import type { Size } from "./view";
import { measureSound } from "./voice-measures";

// What a worker does with a few seconds of a clip. No piece depends on the one before, so workers can share a clip.

export interface PieceFaces {
  frame: Size | null;
  /** Everyone's, at each step. */
  faces: Face[][];
}

export interface Subject {
  /** At each step, whom to measure and who else is there. */
  cast: { face: Face | null; others: Face[] }[];
  turn: number;
}

export interface PieceSound {
  sound: ExtractionSummary["sound"];
  /** In the order of `SOUND_MEASURES`. */
  steps: number[][];
}

export async function findFaces(tracker: Tracker, file: VideoFile, steps: Steps): Promise<PieceFaces> {
  const finder = new FaceFinder(tracker);
  const faces: Face[][] = [];
  for await (const frame of sampleFrames(file, steps, LONGEST_SIDE))
    faces.push(frame ? await finder.find(frame) : []);
  return { frame: finder.size, faces };
}

export function measureBodies(
  tracker: Tracker,
  file: VideoFile,
  steps: Steps,
  whom: Subject,
): Promise<(BodyStep | null)[]> {
  return measureSteps(new BodyMeasurer(tracker), sampleFrames(file, steps, LONGEST_SIDE), whom, () => false);
}

/**
 * A hand whose palm has left the picture can be followed, but not found afresh. So it stops after `leastSteps` only once
 * it has no hand to follow.
 */
export function followHands(
  tracker: Tracker,
  file: VideoFile,
  steps: Steps,
  whom: Subject,
  leastSteps: number,
): Promise<(MeasuredStep | null)[]> {
  const hands = new HandMeasurer(tracker);
  const isDone = (count: number): boolean => count >= leastSteps && hands.isIdle;
  return measureSteps(hands, sampleFrames(file, steps, LONGEST_SIDE), whom, isDone);
}

export async function measurePieceSound(file: VideoFile, steps: Steps): Promise<PieceSound> {
  if (!file.audio) return { sound: "no-track", steps: [] };
  if (!(await file.audio.canDecode())) return { sound: "undecodable", steps: [] };
  const measured: number[][] = [];
  for await (const step of sampleSound(file, file.audio, steps)) measured.push(measureSound(step));
  return { sound: "measured", steps: measured };
}

async function measureSteps<Step>(
  measurer: { add: (sighting: Sighting | null) => Promise<Step | null> },
  frames: AsyncIterable<OffscreenCanvas | null>,
  { cast, turn }: Subject,
  isDone: (count: number) => boolean,
): Promise<(Step | null)[]> {
  const measured: (Step | null)[] = [];
  for await (const frame of frames) {
    if (isDone(measured.length)) break;
    const { face, others } = cast[measured.length]!;
    measured.push(await measurer.add(frame && face && { frame, face, others, turn }));
  }
  return [...measured, await measurer.add(null)].slice(1);
}

import { sampleFrames, sampleSound, type Steps } from "../media/sampling";
import type { VideoFile } from "../media/video-file";
import type { ExtractionSummary } from "../study/records/features";
import { measureHands, measureShoulders, type Shoulders } from "./body-measures";
import { faceLines, handLines, packDrawing } from "./drawing";
import type { Face } from "./face";
import { confidenceAmong, measureFace } from "./face-measures";
import { faceSearch, type FaceSearch } from "./face-search";
import { FaceTexture } from "./face-texture";
import { midpoint, type Point } from "./geometry";
import type { Tracker } from "./tracker";
import type { Size } from "./view";
import { measureSound } from "./voice-measures";

// What a worker does with a few seconds of a clip. No piece depends on the one before, so workers can share a clip.

/** The landmark models look at crops of about 200 pixels, so a larger frame only costs time. */
const LONGEST_SIDE = 640;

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

export interface MeasuredStep {
  measures: Record<string, number>;
  drawing: Int16Array;
}

export type FaceStep = MeasuredStep & { descriptor: Float32Array };

export interface PieceSound {
  sound: ExtractionSummary["sound"];
  /** In the order of `SOUND_MEASURES`. */
  steps: number[][];
}

export async function findFaces(tracker: Tracker, file: VideoFile, steps: Steps): Promise<PieceFaces> {
  const found: PieceFaces = { frame: null, faces: [] };
  let search: FaceSearch<Face> | undefined;
  for await (const frame of sampleFrames(file, steps, LONGEST_SIDE)) {
    if (!frame) {
      found.faces.push([]);
      continue;
    }
    found.frame ??= { width: frame.width, height: frame.height };
    search ??= faceSearch(found.frame);
    found.faces.push(await search((view, isCloseUp) => tracker.faces(frame, view, isCloseUp)));
  }
  return found;
}

/** Shoulders move slowly, so they are looked for at every other step and interpolated. */
export async function measurePiece(
  tracker: Tracker,
  file: VideoFile,
  steps: Steps,
  { cast, turn }: Subject,
): Promise<(FaceStep | null)[]> {
  const texture = new FaceTexture();
  const sightings: ({ frame: Size; browFurrow: number; descriptor: Float32Array } | null)[] = [];
  const found = new Map<number, Shoulders | null>();
  for await (const frame of sampleFrames(file, steps, LONGEST_SIDE)) {
    const step = sightings.length;
    const { face, others } = cast[step]!;
    if (frame && face && !(found.has(step - 1) && cast[step + 1]?.face))
      found.set(step, await tracker.shoulders(frame, face, turn, others));
    sightings.push(
      frame &&
        face && {
          frame,
          browFurrow: texture.furrow(frame, face),
          descriptor: texture.descriptor(frame, face),
        },
    );
  }

  const confidence = confidenceAmong(cast.flatMap(({ face }) => face ?? []));
  return sightings.map((sighting, step) => {
    if (!sighting) return null;
    const { frame, browFurrow, descriptor } = sighting;
    const face = cast[step]!.face!;
    const shoulders = found.has(step) ? found.get(step)! : between(found.get(step - 1), found.get(step + 1));
    const measures = { ...measureFace(face, turn), ...measureShoulders(face, shoulders, turn) };
    return {
      measures: { ...measures, browFurrow, confidence: confidence(face) },
      drawing: packDrawing([...faceLines(face), ...(shoulders ? [shoulders] : [])], frame),
      descriptor,
    };
  });
}

/**
 * A hand whose palm has left the picture can be followed, but not found afresh. So it stops after `leastSteps` only once
 * it has no hand to follow.
 * While there is no hand, every other step is skipped, and is looked at after all if the next has one.
 */
export async function followHands(
  tracker: Tracker,
  file: VideoFile,
  steps: Steps,
  { cast, turn }: Subject,
  leastSteps: number,
): Promise<(MeasuredStep | null)[]> {
  const measured: (MeasuredStep | null)[] = [];
  const record = (step: number, frame: Size, hands: Point[][]): void => {
    const measures = measureHands(cast[step]!.face!, hands);
    measured[step] = { measures, drawing: packDrawing(hands.flatMap(handLines), frame) };
  };
  let skipped: OffscreenCanvas | null = null;
  let hasHand = false;
  for await (const frame of sampleFrames(file, steps, LONGEST_SIDE)) {
    if (measured.length >= leastSteps && !hasHand && !skipped) break;
    const step = measured.push(null) - 1;
    const { face } = cast[step]!;
    if (!frame || !face) continue;
    const skips: boolean =
      !skipped && measured[step - 1]?.measures.handSeen === 0 && Boolean(cast[step + 1]?.face);
    const hands = skips ? [] : await tracker.hands(frame, face, turn);
    record(step, frame, hands);
    hasHand = hands.length > 0;
    if (skipped && hands.length > 0)
      record(step - 1, skipped, await tracker.hands(skipped, cast[step - 1]!.face!, turn));
    skipped = skips ? frame : null;
  }
  return measured;
}

export async function measurePieceSound(file: VideoFile, steps: Steps): Promise<PieceSound> {
  if (!file.audio) return { sound: "no-track", steps: [] };
  if (!(await file.audio.canDecode())) return { sound: "undecodable", steps: [] };
  const measured: number[][] = [];
  for await (const step of sampleSound(file, file.audio, steps)) measured.push(measureSound(step));
  return { sound: "measured", steps: measured };
}

function between(before?: Shoulders | null, after?: Shoulders | null): Shoulders | null {
  return before && after ? [midpoint(before[0], after[0]), midpoint(before[1], after[1])] : null;
}

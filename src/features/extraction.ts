import type { Remote } from "comlink";
import { mean, range, sum } from "d3-array";
import { countSteps } from "../media/sampling";
import type { FaceChoice } from "../study/records/face-choice";
import type { ExtractionSummary, Sequence, Sequences } from "../study/records/features";
import type { ExtractionApi } from "./extraction.worker";
import { followFace } from "./face-following";
import type { MeasuredStep } from "./frame-measurers";
import { joined, measured, STEP_MS } from "./sequence";
import { withSpeechTiming } from "./speech-timing";
import { descriptorSequence, videoSequence, withConfidence } from "./step-sequences";

export interface Extraction {
  /** `video`, `lbp` and, where there is sound, `audio`. */
  sequences: Sequences;
  summary: ExtractionSummary;
  drawings: Int16Array<ArrayBuffer>[];
}

export interface Stretch {
  startMs: number;
  endMs: number;
  face?: FaceChoice | null;
}

/** Runs a job on whichever worker is free next. */
export type OnWorker = <Result>(job: (api: Remote<ExtractionApi>) => Promise<Result>) => Promise<Result>;

/** Fixed, so that the result does not depend on the number of workers. Whole seconds, as the descriptors are. */
const PIECE_STEPS = 50;
/** Hands take longest, so two workers share those of a long stretch. The first keeps a hand that it has at half-way. */
const HALVED_FROM_STEPS = 200;
/** Of the time that a clip takes. The rest is the hands'. */
const SHARES = { faces: 0.35, bodies: 0.3 };

/**
 * Measures one stretch of a clip in two passes: everyone's face first, then the hands, shoulders and skin of the one who
 * is followed. Nothing outside the stretch, and no clip before it, affects the result.
 */
export async function extractFeatures(
  onWorker: OnWorker,
  clip: Blob,
  { startMs, endMs, face: choice = null }: Stretch,
  onProgress: (share: number) => void,
): Promise<Extraction> {
  const frames = countSteps({ startMs, endMs, stepMs: STEP_MS });
  if (frames === 0)
    throw new Error("Its feedback time is at its very start, so there is nothing to measure.");
  const pieces = range(0, frames, PIECE_STEPS).map((first) => ({
    first,
    startMs: startMs + first * STEP_MS,
    endMs: first + PIECE_STEPS < frames ? startMs + (first + PIECE_STEPS) * STEP_MS : endMs,
    stepMs: STEP_MS,
  }));
  let done = 0;
  const onEachPiece = <Result>(
    share: number,
    job: (api: Remote<ExtractionApi>, piece: (typeof pieces)[number]) => Promise<Result>,
  ): Promise<Result[]> =>
    Promise.all(
      pieces.map(async (piece) => {
        const result = await onWorker((api) => job(api, piece));
        onProgress((done += (share * countSteps(piece)) / frames));
        return result;
      }),
    );

  const [found, heard] = await Promise.all([
    onEachPiece(SHARES.faces, (api, piece) => api.findFaces(clip, piece)),
    onEachPiece(0, (api, piece) => api.listen(clip, piece)),
  ]);
  const frame = found.find((piece) => piece.frame)?.frame;
  if (!frame) throw new Error("No frame of it could be read.");
  const everyone = found.flatMap((piece) => piece.faces);
  const { faces, people, turn } = followFace(everyone, frame, choice);
  const cast = faces.map((face, step) => ({
    face,
    others: everyone[step]!.filter((it) => it !== face),
  }));

  const handsFrom = (first: number, leastSteps: number): Promise<(MeasuredStep | null)[]> => {
    const rest = { startMs: startMs + first * STEP_MS, endMs, stepMs: STEP_MS };
    return onWorker((api) => api.followHands(clip, rest, { cast: cast.slice(first), turn }, leastSteps));
  };
  const half = frames < HALVED_FROM_STEPS ? frames : Math.ceil(frames / 2);
  const [earlyHands, lateHands, bodies] = await Promise.all([
    handsFrom(0, half),
    half < frames ? handsFrom(half, frames - half) : [],
    onEachPiece(SHARES.bodies, async (api, { first, ...piece }) => {
      const steps = await api.measureBodies(clip, piece, {
        cast: cast.slice(first, first + PIECE_STEPS),
        turn,
      });
      return {
        lbp: descriptorSequence(steps),
        steps: withConfidence(steps).map(
          (step) => step && { measures: step.measures, drawing: step.drawing },
        ),
      };
    }),
  ]);
  onProgress(1);

  const whole = bodies
    .flatMap((piece) => piece.steps)
    .map((body, step) => {
      const hand = step < earlyHands.length ? earlyHands[step] : lateHands[step - half];
      if (!body || !hand) return null;
      return {
        measures: { ...body.measures, ...hand.measures },
        drawing: Int16Array.of(...body.drawing, ...hand.drawing),
      };
    });
  const video = videoSequence(whole);
  const lbp = joined(bodies.map((piece) => piece.lbp));
  const { sound } = heard[0]!;
  const audio = sound === "measured" && { audio: withSpeechTiming(heard.flatMap((piece) => piece.steps)) };
  return {
    sequences: { video, lbp, ...audio },
    summary: { ...tracking(video), people, sound },
    drawings: whole.map((step) => step?.drawing ?? new Int16Array()),
  };
}

function tracking(video: Sequence): Omit<ExtractionSummary, "people" | "sound"> {
  return {
    frames: video.present.length,
    framesWithFace: sum(video.present),
    framesWithHand: sum(measured(video, "handSeen")),
    framesWithShoulders: sum(measured(video, "shouldersSeen")),
    confidence: mean(measured(video, "confidence")) ?? null,
  };
}

import type { Remote } from "comlink";
import { mean, range, sum } from "d3-array";
import { countSteps } from "../media/sampling";
import type { FaceChoice } from "../study/records/face-choice";
import type { ExtractionSummary, Sequence, Sequences } from "../study/records/features";
import type { ExtractionApi } from "./extraction.worker";
import { followFace } from "./face-following";
import { LBP_MEASURES } from "./face-texture";
import { VIDEO_MEASURES } from "./measure-names";
import type { MeasuredStep } from "./piece";
import { emptySequence, measured, setStep, STEP_MS } from "./sequence";
import { withSpeechTiming } from "./speech-timing";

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

/** Fixed, so that the result does not depend on the number of workers. */
const PIECE_STEPS = 50;
/** Hands take longest, so two workers share those of a long stretch. The first keeps a hand that it has at half-way. */
const HALVED_FROM_STEPS = 200;
/** The descriptors are wide, so they are kept as a mean for each second. */
const STEPS_PER_DESCRIPTOR = 10;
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

  const seconds = Math.ceil(frames / STEPS_PER_DESCRIPTOR);
  const lbp = emptySequence(LBP_MEASURES, seconds, STEPS_PER_DESCRIPTOR * STEP_MS);
  const handsFrom = (first: number, leastSteps: number): Promise<(MeasuredStep | null)[]> => {
    const steps = { startMs: startMs + first * STEP_MS, endMs, stepMs: STEP_MS };
    return onWorker((api) => api.followHands(clip, steps, { cast: cast.slice(first), turn }, leastSteps));
  };
  const half = frames < HALVED_FROM_STEPS ? frames : Math.ceil(frames / 2);
  const [earlyHands, lateHands, bodies] = await Promise.all([
    handsFrom(0, half),
    half < frames ? handsFrom(half, frames - half) : [],
    onEachPiece(SHARES.bodies, async (api, { first, ...piece }) => {
      const steps = await api.measure(clip, piece, { cast: cast.slice(first, first + PIECE_STEPS), turn });
      for (const at of range(0, steps.length, STEPS_PER_DESCRIPTOR)) {
        const rows = steps.slice(at, at + STEPS_PER_DESCRIPTOR).flatMap((step) => step?.descriptor ?? []);
        const means = rows[0]?.map(
          (_, bin) => rows.reduce((total, row) => total + row[bin]!, 0) / rows.length,
        );
        if (means) setStep(lbp, (first + at) / STEPS_PER_DESCRIPTOR, means);
      }
      return steps.map((step) => step && { measures: step.measures, drawing: step.drawing });
    }),
  ]);
  onProgress(1);

  const video = emptySequence(VIDEO_MEASURES, frames);
  const drawings = bodies.flat().map((body, step) => {
    const hand = step < earlyHands.length ? earlyHands[step] : lateHands[step - half];
    if (!body || !hand) return new Int16Array();
    const measures = { ...body.measures, ...hand.measures };
    setStep(
      video,
      step,
      VIDEO_MEASURES.map((name) => measures[name]!),
    );
    return Int16Array.of(...body.drawing, ...hand.drawing);
  });

  const { sound } = heard[0]!;
  const audio = sound === "measured" && { audio: withSpeechTiming(heard.flatMap(({ steps }) => steps)) };
  return {
    sequences: { video, lbp, ...audio },
    summary: { ...tracking(video), people, sound },
    drawings,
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

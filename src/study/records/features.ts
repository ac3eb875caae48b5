import * as z from "zod";
import { derivedId } from "../ids";
import { type KeyPart, RecordKind } from "../record-kind";
import { faceChoiceSchema, placeSchema } from "./face-choice";
import type { Footage } from "./trial";

const sequence = z.object({
  /** The name of each measure. */
  names: z.array(z.string()),
  stepMs: z.number(),
  /** A row of measures for each step. */
  values: z.instanceof(Float32Array),
  /** 1 for each step that was measured. The other steps' values mean nothing. */
  present: z.instanceof(Uint8Array),
});

const source = z.object({
  extractor: z.int(),
  footage: z.object({ clip: z.string(), startMs: z.number(), endMs: z.number() }),
  participant: z.string(),
  face: faceChoiceSchema.nullable(),
});

/** Someone whose face was seen, where it usually was. `size` is a share of the picture's height. */
const person = placeSchema.extend({ size: z.number(), atMs: z.number(), isFollowed: z.boolean() });

const summary = z.object({
  frames: z.int(),
  framesWithFace: z.int(),
  framesWithHand: z.int(),
  framesWithShoulders: z.int(),
  /** The mean tracking confidence of the frames with a face. */
  confidence: z.number().nullable(),
  /** From the picture's left. */
  people: z.array(person),
  sound: z.enum(["measured", "no-track", "undecodable"]),
});

export type Sequence = z.infer<typeof sequence>;
/** By modality. One that a trial lacks is left out. */
export type Sequences = Record<string, Sequence>;
export type Person = z.infer<typeof person>;
export type ExtractionSummary = z.infer<typeof summary>;
export type FeatureSource = z.infer<typeof source>;

const cached = {
  version: 1,
  reach: "local",
  key: featureKey,
  participant: (body: FeatureSource) => body.participant,
} as const;

/** Measures as extracted, before any baseline is taken off. A cache: the footage can always give them again. */
export const featuresKind = new RecordKind({
  name: "features",
  schema: source.extend({ sequences: z.record(z.string(), sequence) }),
  ...cached,
});

/** What the viewer draws over each step: see features/drawing.ts. */
export const drawingsKind = new RecordKind({
  name: "drawings",
  schema: source.extend({ drawings: z.array(z.instanceof(Int16Array)) }),
  ...cached,
});

/** How each clip fared. Apart from the features, so that listing a study reads little. */
export const extractionKind = new RecordKind({
  name: "extraction",
  schema: source.extend({ summary: summary.nullable(), failure: z.string().optional() }),
  ...cached,
});

/** Written now and then as clips are extracted. Lists of the whole study follow it, rather than every clip's record. */
export const extractionNewsKind = new RecordKind({
  name: "extraction-news",
  version: 1,
  reach: "local",
  schema: z.object({}),
  key: () => [],
});

/** There while the whole study is being extracted, so that it carries on after a reload. */
export const extractionQueueKind = new RecordKind({
  name: "extraction-queue",
  version: 1,
  reach: "local",
  schema: z.object({ isPaused: z.boolean() }),
  key: () => [],
});

/** A clip moved to another child is extracted again, so that its features are filed under whom they show. */
export function featureKey({ extractor, participant, footage, face }: FeatureSource): KeyPart[] {
  const whose = face ? [derivedId(...[face.chosen, ...face.others].flatMap(({ x, y }) => [x, y]))] : [];
  return [extractor, participant, footage.clip, footage.startMs, footage.endMs, ...whose];
}

/** What a model may see of a trial. It stops at the feedback, which would give the answer away. */
export function footageBeforeFeedback(footage: Footage, feedbackMs: number | null): Footage {
  if (feedbackMs === null) return footage;
  return { ...footage, endMs: Math.min(footage.endMs, footage.startMs + Math.max(0, feedbackMs)) };
}

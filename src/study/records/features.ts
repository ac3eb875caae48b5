import * as z from "zod";
import { type KeyPart, RecordKind } from "../record-kind";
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
});

const summary = z.object({
  frames: z.int(),
  framesWithFace: z.int(),
  framesWithHand: z.int(),
  sound: z.enum(["measured", "no-track", "undecodable"]),
});

export type Sequence = z.infer<typeof sequence>;
/** By modality. One that a trial lacks is left out. */
export type Sequences = Record<string, Sequence>;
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

/** How well each cached clip was tracked. Apart from the features, so that listing a study reads little. */
export const extractionKind = new RecordKind({
  name: "extraction",
  schema: source.extend({ summary }),
  ...cached,
});

export function featureKey({ extractor, footage }: Omit<FeatureSource, "participant">): KeyPart[] {
  return [extractor, footage.clip, footage.startMs, footage.endMs];
}

/** What a model may see of a trial. It stops at the feedback, which would give the answer away. */
export function footageBeforeFeedback(footage: Footage, feedbackMs: number | null): Footage {
  if (feedbackMs === null) return footage;
  return { ...footage, endMs: Math.min(footage.endMs, footage.startMs + Math.max(0, feedbackMs)) };
}

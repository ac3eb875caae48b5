import { range } from "d3-array";
import type { Sequence } from "../study/records/features";
import { confidenceAmong } from "./face-measures";
import { LBP_MEASURES } from "./face-texture";
import type { BodyStep, MeasuredStep } from "./frame-measurers";
import { VIDEO_MEASURES } from "./measure-names";
import { emptySequence, setStep, STEP_MS } from "./sequence";

// From the steps of a file or of the camera to what a model reads. A step is null where it has no face.

/** The descriptors are wide, so they are kept as a mean for each second. */
const STEPS_PER_DESCRIPTOR = 10;

export function videoSequence(steps: readonly (Pick<MeasuredStep, "measures"> | null)[]): Sequence {
  const video = emptySequence(VIDEO_MEASURES, steps.length);
  for (const [at, step] of steps.entries()) {
    const row = step && VIDEO_MEASURES.map((name) => step.measures[name]!);
    if (row) setStep(video, at, row);
  }
  return video;
}

export function descriptorSequence(steps: readonly (Pick<BodyStep, "descriptor"> | null)[]): Sequence {
  const starts = range(0, steps.length, STEPS_PER_DESCRIPTOR);
  const lbp = emptySequence(LBP_MEASURES, starts.length, STEPS_PER_DESCRIPTOR * STEP_MS);
  for (const [second, start] of starts.entries()) {
    const rows = steps.slice(start, start + STEPS_PER_DESCRIPTOR).flatMap((step) => step?.descriptor ?? []);
    const means = rows[0]?.map((_, bin) => rows.reduce((total, row) => total + row[bin]!, 0) / rows.length);
    if (means) setStep(lbp, second, means);
  }
  return lbp;
}

/** Adds each step's `confidence`, which compares its face with those of the other steps. */
export function withConfidence(steps: readonly (BodyStep | null)[]): (BodyStep | null)[] {
  const confidence = confidenceAmong(steps.flatMap((step) => step?.face ?? []));
  return steps.map(
    (step) => step && { ...step, measures: { ...step.measures, confidence: confidence(step.face) } },
  );
}

import type { ExtractionSummary } from "../study/records/features";

const FEWEST_FACES = 0.8;
const LOWEST_CONFIDENCE = 0.6;

/** What went wrong in a clip, worst first. Empty for one that was tracked well. */
export function trackingFaults({ frames, framesWithFace, confidence, sound }: ExtractionSummary): string[] {
  const faults = {
    "No face was found.": framesWithFace === 0,
    "The face was often lost.": framesWithFace > 0 && framesWithFace < FEWEST_FACES * frames,
    "The face is small, covered or turned away.": confidence !== null && confidence < LOWEST_CONFIDENCE,
    "This browser cannot read its sound.": sound === "undecodable",
  };
  return Object.entries(faults).flatMap(([fault, isFound]) => (isFound ? fault : []));
}

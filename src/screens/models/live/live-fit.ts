import { STEP_MS } from "../../../features/sequence";
import { OWN_VERSION } from "../../../features/version";
import { warningsAbout } from "../../../learn/evaluation";
import type { PortableModel } from "../../../study/records/model";
import { WARNINGS } from "../../common/video/training-runs";

/** Why the model cannot run on the camera, or null if it can. Words are left out live, as in a trial with none. */
export function liveRefusal(model: PortableModel): string | null {
  const sensed = sensedModalities(model);
  if (sensed.length === 0) return "It reads only words, which come from a coder's transcript.";
  const other = sensed.find(({ version }) => version !== OWN_VERSION);
  if (!other) return null;
  const origin = other.version.startsWith("cuebook-")
    ? "that another version of Cuebook extracted"
    : `that were ${other.version.startsWith("simulated-") ? "simulated" : "imported"}`;
  return `It learnt from ${other.name} features ${origin}, which are not the measures that the camera gives.`;
}

/**
 * As long as the median training trial. A model learns from a trial's length, so the longest that it takes would always
 * look like a long delay. Where the median was not saved, half of that longest stands in.
 */
export function windowSteps(model: PortableModel): number {
  const sensed = sensedModalities(model);
  const { usualMs, steps, stepMs } = sensed.find(({ name }) => name === "video") ?? sensed[0]!;
  return Math.max(1, Math.round((usualMs ?? (steps * stepMs) / 2) / STEP_MS));
}

export function reads({ modalities }: PortableModel, name: "audio" | "words"): boolean {
  return modalities.some((modality) => modality.name === name);
}

/** What its training says about trusting it. */
export function modelWarnings({ card }: PortableModel): string[] {
  return [
    ...(card.simulated
      ? ["The model learnt from simulated data, so it says nothing about real children."]
      : []),
    ...warningsAbout(card.test.confusion, card.sets.training.levels).map((warning) => WARNINGS[warning]),
  ];
}

function sensedModalities({ modalities }: PortableModel): PortableModel["modalities"] {
  return modalities.filter(({ name }) => name !== "words");
}

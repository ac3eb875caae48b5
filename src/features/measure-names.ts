import { range } from "d3-array";

/** Taken relative to the participant's baseline, because people at rest differ as much as expressions do. */
export const RELATIVE_MEASURES = [
  "innerBrowHeight",
  "outerBrowHeight",
  "browGap",
  "browFurrow",
  "eyeOpening",
  "mouthWidth",
  "mouthCornerLift",
  "mouthOpening",
  "mouthSkew",
  "jawDrop",
  "gazeSideways",
  "gazeUp",
  "headYaw",
  "headPitch",
  "headRoll",
  "shoulderLift",
  "shoulderTilt",
];

export const VIDEO_MEASURES = [
  ...RELATIVE_MEASURES,
  "shouldersSeen",
  "handSeen",
  "handNearFace",
  "handOverFace",
  "handContact",
  "confidence",
];

export const MFCC_COUNT = 12;

/** Each step's own. */
export const SOUND_MEASURES = [
  "pitchHz",
  "voicing",
  "energyDb",
  "h1h2Db",
  "jitter",
  "shimmer",
  "hnrDb",
  ...range(1, MFCC_COUNT + 1).map((n) => `mfcc${n}`),
];

export const AUDIO_MEASURES = [...SOUND_MEASURES, "speaking", "pauseSeconds", "secondsToSpeech"];

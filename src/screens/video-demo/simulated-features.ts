import { randomLogNormal, randomNormal } from "d3-random";
import { emptySequence } from "../../features/sequence";
import type { Random } from "../../stats/random";
import type { Change } from "../../study/record-kind";
import { importedFeaturesKind, packSequence } from "../../study/records/imported-features";
import type { TimedEvent } from "../../study/records/label";
import type { Trial } from "../../study/records/trial";

type Shown = Omit<TimedEvent, "id">;

const STEP_MS = 200;
/** Each measure, and the cues that move it, in standard deviations of its noise. Delay only makes a trial longer. */
const MEASURES: Record<"video" | "audio", Record<string, Record<string, number>>> = {
  video: {
    browHeight: { "eyebrow-raise": 3.5, "eyebrow-scrunch": -2 },
    browGap: { "eyebrow-scrunch": -3, "funny-face": -1 },
    eyeOpening: { "eyebrow-raise": 1.5, "eyebrow-scrunch": -1.5, smile: -1 },
    mouthWidth: { smile: 3.5, "funny-face": 1.5 },
    mouthOpening: { "filled-pause": 1, "verbal-cues": 2, "frustrated-noise": 1.5 },
    mouthSkew: { "funny-face": 3.5 },
    gazeSideways: { "look-away": 3.5, "look-to-adult": -2 },
    headYaw: { "look-to-adult": -3.5, "look-away": 1.5 },
    headRoll: { "head-tilt": 3.5 },
    handOverFace: { "hand-on-face": 4 },
    shoulderHeight: { "shoulder-movement": 3.5 },
  },
  audio: {
    pitch: { "verbal-cues": 3, "filled-pause": 1.5 },
    voicing: { "filled-pause": 3.5, "verbal-cues": 2.5 },
    energy: { "filled-pause": 2, "verbal-cues": 3, "frustrated-noise": 3.5 },
    spectralTilt: { "frustrated-noise": -3 },
  },
};
/** How much of a step's noise carries into the next. */
const MEMORY = 0.6;
const LOST_FRAMES = 0.04;
const SILENT_CLIPS = 0.03;

/**
 * Gives one child's trials noisy measures in which their cues show, some clearly and some hardly at all. The child
 * has a resting value of their own in each, which tells a model who they are and nothing about the label.
 */
export function featureSimulator(random: Random): (trial: Trial, events: readonly Shown[]) => Change[] {
  const normal = randomNormal.source(random)();
  const strength = randomLogNormal.source(random)(-0.1, 0.45);
  const modalities = (["video", "audio"] as const).map((modality) => ({
    modality,
    measures: Object.entries(MEASURES[modality]).map(([name, effects]) => ({
      name,
      effects,
      rest: normal(),
    })),
  }));

  return ({ id, participant, feedbackMs }, events) => {
    const shown = events.map((event) => ({ ...event, strength: strength() }));
    const measured = random() < SILENT_CLIPS ? modalities.slice(0, 1) : modalities;
    return measured.map(({ modality, measures }) => {
      const names = measures.map(({ name }) => name);
      const sequence = emptySequence(names, Math.floor((feedbackMs ?? 0) / STEP_MS), STEP_MS);
      for (const [column, { effects, rest }] of measures.entries()) {
        let noise = normal();
        for (const step of sequence.present.keys()) {
          noise = MEMORY * noise + Math.sqrt(1 - MEMORY ** 2) * normal();
          const timeMs = (step + 0.5) * STEP_MS;
          let value = rest + noise;
          for (const event of shown) {
            if (event.onsetMs <= timeMs && timeMs < event.offsetMs)
              value += event.strength * (effects[event.cue] ?? 0);
          }
          sequence.values[step * names.length + column] = value;
        }
      }
      sequence.present = sequence.present.map(() => Number(modality === "audio" || random() >= LOST_FRAMES));
      const about = { trial: id, participant, modality, origin: "simulated" };
      return importedFeaturesKind.put({
        ...about,
        relative: modality === "video" ? names : [],
        ...packSequence(sequence),
      });
    });
  };
}

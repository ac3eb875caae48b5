import { randomLcg } from "d3-random";
import type { Script } from "./drawn-script";

export const VOICE_RATE = 48_000;

/** A sound at a share of its length: its pitch, two formants in Hz, loudness and breathiness. */
type Sound = (share: number) => { pitch: number; formants: [number, number]; level: number; breath: number };

const SOUNDS = new Map<string, Sound>([
  // "Umm": an open vowel that closes to a hum.
  [
    "filled-pause",
    (share) => ({
      pitch: 1 - 0.08 * share,
      formants: share < 0.4 ? [680, 1300] : [280, 1000],
      level: share < 0.4 ? 1 : 0.6,
      breath: 0,
    }),
  ],
  [
    "frustrated-noise",
    (share) => ({ pitch: 0.85 - 0.35 * share, formants: [600, 1150], level: 1 - 0.6 * share, breath: 0.35 }),
  ],
  // Two syllables, like "that one".
  [
    "verbal-cues",
    (share) => ({
      pitch: share < 0.5 ? 1.2 : 1.25 - 0.35 * share,
      formants: share < 0.5 ? [900, 1900] : [300 + 500 * share, 1400 * share],
      level: Math.abs(Math.sin(2 * Math.PI * share)),
      breath: 0.03,
    }),
  ],
]);

/** Mono samples: the voiced cues, then the task's feedback, which rises for right and falls for wrong. */
export function soundtrack(script: Script, pitchHz: number, isCorrect: boolean): Float32Array<ArrayBuffer> {
  const samples = new Float32Array(toSamples(script.durationMs));
  const add = (onsetMs: number, offsetMs: number, wave: (share: number, index: number) => number): void => {
    const part = samples.subarray(toSamples(onsetMs), toSamples(offsetMs));
    for (let index = 0; index < part.length; index++) {
      const fade = Math.min(1, Math.min(index, part.length - index) / toSamples(30));
      part[index] = fade * wave(index / part.length, index);
    }
  };
  for (const { cue, onsetMs, offsetMs } of script.events) {
    const sound = SOUNDS.get(cue);
    if (sound) add(onsetMs, offsetMs, voice(sound, pitchHz));
  }
  for (const [note, hz] of (isCorrect ? [660, 880] : [330, 247]).entries()) {
    const onsetMs = script.feedbackMs + 40 + note * 220;
    add(onsetMs, onsetMs + 220, (_, index) => 0.25 * Math.sin((2 * Math.PI * hz * index) / VOICE_RATE));
  }
  return samples;
}

/** Harmonics of the pitch, each as loud as it is near a formant. */
function voice(sound: Sound, pitchHz: number): (share: number) => number {
  const random = randomLcg(0.5);
  let phase = 0;
  return (share) => {
    const { pitch, formants, level, breath } = sound(share);
    phase += (2 * Math.PI * pitch * pitchHz) / VOICE_RATE;
    let value = breath * (random() - 0.5);
    for (let harmonic = 1; harmonic <= 10; harmonic++) {
      const near = (formant: number): number => 1 / (1 + ((harmonic * pitch * pitchHz - formant) / 150) ** 2);
      value +=
        (0.5 / harmonic ** 2 + near(formants[0]) + 0.4 * near(formants[1])) * Math.sin(harmonic * phase);
    }
    return 0.14 * level * value;
  };
}

function toSamples(ms: number): number {
  return Math.round((ms * VOICE_RATE) / 1000);
}

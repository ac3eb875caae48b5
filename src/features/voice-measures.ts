import { mean, median, range } from "d3-array";
import Meyda from "meyda";
import { PitchDetector } from "pitchy";
import type { SoundStep } from "../media/sampling";

const MFCC_COUNT = 12;

export const VOICE_MEASURES = [
  "pitchHz",
  "voicing",
  "energyDb",
  ...range(1, MFCC_COUNT + 1).map((n) => `mfcc${n}`),
];

/** Every clip is brought to one rate, so that the measures do not depend on the camera. */
const RATE = 16_000;
const PITCH_WINDOW = 640;
const SPECTRUM_WINDOW = 512;
const PITCH_RANGE_HZ = { low: 60, high: 800 };
const VOICED_CLARITY = 0.8;
const QUIETEST_VOICE_DB = -55;
const SILENCE_DB = -90;
/** Meyda takes log(1 + power), which is a logarithm only for samples on the scale of 16-bit integers. */
const SPECTRUM_GAIN = 2 ** 15;
const LANCZOS_LOBES = 4;

const detector = PitchDetector.forFloat32Array(PITCH_WINDOW);
Object.assign(Meyda, {
  sampleRate: RATE,
  bufferSize: SPECTRUM_WINDOW,
  numberOfMFCCCoefficients: MFCC_COUNT + 1,
});

/** One step's measures, in the order of `VOICE_MEASURES`. All are finite: pitch is 0 where nothing is voiced. */
export function measureSound(step: SoundStep): number[] {
  const samples = resample(step);
  const pitches = windows(samples, PITCH_WINDOW).map(findPitch);
  const voiced = pitches.filter((pitch) => pitch > 0);
  const loud = samples.map((sample) => sample * SPECTRUM_GAIN);
  const spectra = windows(loud, SPECTRUM_WINDOW).map(
    (part) => Meyda.extract("mfcc", part) as unknown as number[],
  );
  return [
    median(voiced) ?? 0,
    voiced.length / pitches.length,
    decibels(samples),
    // The first coefficient only repeats the energy.
    ...range(1, MFCC_COUNT + 1).map((index) => mean(spectra, (spectrum) => spectrum[index]) ?? 0),
  ];
}

/** McLeod's method. */
function findPitch(samples: Float32Array): number {
  if (decibels(samples) < QUIETEST_VOICE_DB) return 0;
  const [hz, clarity] = detector.findPitch(samples, RATE);
  return clarity >= VOICED_CLARITY && hz >= PITCH_RANGE_HZ.low && hz <= PITCH_RANGE_HZ.high ? hz : 0;
}

/** Relative to full scale. */
function decibels(samples: Float32Array): number {
  return Math.max(SILENCE_DB, 10 * Math.log10(mean(samples, (sample) => sample * sample) ?? 0));
}

/** Each overlaps the last by half. */
function windows(samples: Float32Array, length: number): Float32Array[] {
  return range(0, samples.length - length + 1, length / 2).map((start) =>
    samples.subarray(start, start + length),
  );
}

/** Lanczos interpolation, widened to filter out what the lower rate cannot hold. */
function resample({ samples, sampleRate }: SoundStep): Float32Array {
  const ratio = sampleRate / RATE;
  const width = Math.max(1, ratio);
  return new Float32Array(Math.round(samples.length / ratio)).map((_, position) => {
    const centre = position * ratio;
    const last = Math.min(samples.length - 1, centre + LANCZOS_LOBES * width);
    let total = 0;
    for (let index = Math.max(0, Math.ceil(centre - LANCZOS_LOBES * width)); index <= last; index++) {
      const angle = (Math.PI * (index - centre)) / width;
      const weight =
        angle === 0 ? 1 : (LANCZOS_LOBES * Math.sin(angle) * Math.sin(angle / LANCZOS_LOBES)) / angle ** 2;
      total += samples[index]! * weight;
    }
    return total / width;
  });
}

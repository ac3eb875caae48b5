import { mean, median, range } from "d3-array";
import Meyda from "meyda";
import { PitchDetector } from "pitchy";
import type { SoundStep } from "../media/sampling";
import { MFCC_COUNT } from "./measure-names";
import { cycleChanges, firstHarmonicsDb } from "./voice-quality";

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
/** Holds the harmonics-to-noise ratio under 40 dB. */
const LEAST_NOISE = 1e-4;
const LANCZOS_LOBES = 4;
const LANCZOS_DETAIL = 4096;
const LANCZOS = new Float32Array(LANCZOS_LOBES * LANCZOS_DETAIL + 1).map((_, at) => {
  const angle = (Math.PI * at) / LANCZOS_DETAIL;
  return at === 0 ? 1 : (LANCZOS_LOBES * Math.sin(angle) * Math.sin(angle / LANCZOS_LOBES)) / angle ** 2;
});

const detector = PitchDetector.forFloat32Array(PITCH_WINDOW);
Object.assign(Meyda, {
  sampleRate: RATE,
  bufferSize: SPECTRUM_WINDOW,
  numberOfMFCCCoefficients: MFCC_COUNT + 1,
});

/** One step's measures, in the order of `SOUND_MEASURES`. All are finite: pitch and voice quality are 0 where nothing is voiced. */
export function measureSound(step: SoundStep): number[] {
  const samples = resample(step);
  const parts = windows(samples, PITCH_WINDOW);
  const voiced = parts.flatMap((part) => measureVoice(part) ?? []);
  const typical = (name: keyof Voice): number => median(voiced, (voice) => voice[name]) ?? 0;
  const loud = samples.map((sample) => sample * SPECTRUM_GAIN);
  const spectra = windows(loud, SPECTRUM_WINDOW).map(
    (part) => Meyda.extract("mfcc", part) as unknown as number[],
  );
  return [
    typical("pitchHz"),
    voiced.length / parts.length,
    decibels(samples),
    ...(["h1h2Db", "jitter", "shimmer", "hnrDb"] as const).map(typical),
    // The first coefficient only repeats the energy.
    ...range(1, MFCC_COUNT + 1).map((index) => mean(spectra, (spectrum) => spectrum[index]) ?? 0),
  ];
}

type Voice = Record<"pitchHz" | "h1h2Db" | "jitter" | "shimmer" | "hnrDb", number>;

/** Null where the window is not voiced. The pitch is by McLeod's method. */
function measureVoice(samples: Float32Array): Voice | null {
  if (decibels(samples) < QUIETEST_VOICE_DB) return null;
  const [pitchHz, clarity] = detector.findPitch(samples, RATE);
  if (clarity < VOICED_CLARITY || pitchHz < PITCH_RANGE_HZ.low || pitchHz > PITCH_RANGE_HZ.high) return null;
  const period = RATE / pitchHz;
  // Boersma (1993): the normalised autocorrelation at the period is the periodic share of the energy.
  const hnrDb = 10 * Math.log10(clarity / Math.max(LEAST_NOISE, 1 - clarity));
  return { pitchHz, hnrDb, h1h2Db: firstHarmonicsDb(samples, period), ...cycleChanges(samples, period) };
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
      total += samples[index]! * LANCZOS[Math.round((Math.abs(index - centre) / width) * LANCZOS_DETAIL)]!;
    }
    return total / width;
  });
}

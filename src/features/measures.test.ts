import { range } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../stats/random";
import { measureShoulders } from "./body-measures";
import { packFace } from "./face";
import { confidenceAmong, measureFace } from "./face-measures";
import { lbpHistograms } from "./face-texture";
import { SOUND_MEASURES } from "./measure-names";
import { measured } from "./sequence";
import { withSpeechTiming } from "./speech-timing";
import { measureSound } from "./voice-measures";

const random = seededRandom(1);
const face = range(478).map(() => range(3).map(() => 100 * random() - 50));
Object.assign(face, { 33: [-40, 0, 0], 263: [40, 0, 0], 10: [0, -60, 0], 152: [0, 90, 0] });
const packed = (points) => packFace((index) => points[index]);

test("turning, moving or resizing a face changes its pose and nothing else", () => {
  const atRest = measureFace(packed(face), 0);
  const degrees = fc.integer({ min: -60, max: 60 });
  const turns = {
    headRoll: ([x, y, z], sin, cos) => [x * cos - y * sin, x * sin + y * cos, z],
    headYaw: ([x, y, z], sin, cos) => [x * cos - z * sin, y, x * sin + z * cos],
    headPitch: ([x, y, z], sin, cos) => [x, y * cos + z * sin, z * cos - y * sin],
  };
  fc.assert(
    fc.property(
      fc.constantFrom(...Object.keys(turns)),
      degrees,
      fc.integer({ min: 1, max: 9 }),
      (pose, angle, size) => {
        const [sin, cos] = [Math.sin, Math.cos].map((part) => part((angle * Math.PI) / 180));
        const moved = face.map((point) => turns[pose](point, sin, cos).map((value) => value * size + 200));
        for (const [name, value] of Object.entries(measureFace(packed(moved), 0))) {
          expect(value).toBeCloseTo(name === pose ? angle : atRest[name], 3);
        }
      },
    ),
  );
});

function listen(sampleRate, wave) {
  const samples = new Float32Array(Math.round(sampleRate / 10)).map((_, index) => wave(index / sampleRate));
  return Object.fromEntries(
    measureSound({ samples, sampleRate }).map((value, index) => [SOUND_MEASURES[index], value]),
  );
}

test("a tone has its pitch and level at any sample rate", () => {
  const rates = fc.constantFrom(8000, 16_000, 22_050, 44_100, 48_000, 96_000);
  fc.assert(
    fc.property(rates, fc.integer({ min: 80, max: 700 }), (rate, hz) => {
      const { pitchHz, voicing, energyDb } = listen(
        rate,
        (time) => 0.1 * Math.SQRT2 * Math.sin(2 * Math.PI * hz * time),
      );
      expect(pitchHz / hz).toBeCloseTo(1, 2);
      expect(voicing).toBe(1);
      expect(energyDb).toBeCloseTo(-20, 0);
    }),
    { numRuns: 40 },
  );
});

test("silence and noise are unvoiced, with no NaN, and loudness leaves the MFCCs alone", () => {
  expect(Object.values(listen(48_000, () => 0))).toEqual([0, 0, -90, ...range(16).map(() => 0)]);
  const [loud, quiet] = [0.5, 0.05].map((level) => {
    const noise = seededRandom(1);
    return listen(48_000, () => level * (noise() - 0.5));
  });
  expect(loud).toMatchObject({ pitchHz: 0, voicing: 0 });
  expect(quiet.mfcc1).toBeCloseTo(loud.mfcc1, 1);
});

test("a warped or tiny mesh has less confidence", () => {
  const confidence = confidenceAmong([packed(face)]);
  expect(confidence(packed(face))).toBeCloseTo(1);
  expect(confidence(packed(face.with(234, [-200, 0, 0])))).toBeLessThan(0.5);
  expect(confidence(packed(face.map((point) => point.map((value) => value / 10))))).toBeLessThan(0.5);
});

test("a shrug lifts the shoulders in units of the eyes' span, and unseen shoulders are not zero", () => {
  const lift = (y) =>
    measureShoulders(
      packed(face),
      [
        [-150, y, 0],
        [150, y, 0],
      ],
      0,
    ).shoulderLift;
  expect(lift(180) - lift(200)).toBeCloseTo(0.25);
  expect(measureShoulders(packed(face), null, 0)).toMatchObject({ shouldersSeen: 0, shoulderLift: NaN });
});

test("each cell's LBP shares add up to one, and ignore the lighting", () => {
  const greys = Float32Array.from(range(66 * 66), () => Math.floor(256 * random()));
  const histograms = lbpHistograms(greys);
  expect(histograms).toHaveLength(16 * 59);
  expect(histograms.slice(59, 118).reduce((a, b) => a + b)).toBeCloseTo(1);
  expect(lbpHistograms(greys.map((grey) => grey / 4 + 9))).toEqual(histograms);
});

test("voice quality recovers what a voice was made with", () => {
  const harmonics = (time) =>
    0.2 * Math.sin(2 * Math.PI * 200 * time) + 0.1 * Math.sin(4 * Math.PI * 200 * time);
  const steady = listen(48_000, harmonics);
  expect(steady.h1h2Db).toBeCloseTo(6, 0);
  expect(steady.jitter + steady.shimmer).toBeLessThan(0.005);
  // The harmonics' power is 0.025, and this noise's a hundredth of that.
  const noisy = listen(16_000, (time) => harmonics(time) + Math.sqrt(0.003) * (random() - 0.5));
  expect(Math.abs(noisy.hnrDb - 20)).toBeLessThan(1.5);

  // Decaying pulses, of which every other one is late or weak.
  const pulses = (lateSeconds, weakness) => (time) => {
    const inPair = time % 0.01;
    const [since, level] =
      inPair < 0.005 + lateSeconds ? [inPair, 1] : [inPair - 0.005 - lateSeconds, 1 - weakness];
    return level * Math.exp(-900 * since) * Math.sin(2 * Math.PI * 600 * since);
  };
  expect(listen(48_000, pulses(0.00005, 0)).jitter).toBeCloseTo(0.02, 2);
  expect(listen(48_000, pulses(0, 0.1)).shimmer).toBeCloseTo(0.1 / 0.95, 2);
});

test("pauses and the time to first speech pass over consonants and a faint hum", () => {
  const levels = { "-": [0, 0, -90], V: [200, 1, -20], h: [100, 1, -50] };
  const steps = "-hV-V---V-".split("").map((sound) => [...levels[sound], ...range(16)]);
  const tenths = (name) => measured(withSpeechTiming(steps), name).map((value) => Math.round(value * 10));
  expect(measured(withSpeechTiming(steps), "speaking")).toEqual([0, 0, 1, 1, 1, 0, 0, 0, 1, 0]);
  expect(tenths("pauseSeconds")).toEqual([0, 0, 0, 0, 0, 1, 2, 3, 0, 1]);
  expect(tenths("secondsToSpeech")).toEqual([1, 2, 2, 2, 2, 2, 2, 2, 2, 2]);
});

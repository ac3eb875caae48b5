import { range } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../stats/random";
import { measureFrame } from "./face-measures";
import { measureSound, VOICE_MEASURES } from "./voice-measures";

test("turning, moving or resizing a face changes its pose and nothing else", () => {
  const random = seededRandom(1);
  const face = range(478).map(() => range(3).map(() => 100 * random() - 50));
  Object.assign(face, { 33: [-40, 0, 0], 263: [40, 0, 0], 10: [0, -60, 0], 152: [0, 90, 0] });
  const atRest = measureFrame({ face, hands: [] });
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
        for (const [name, value] of Object.entries(measureFrame({ face: moved, hands: [] }))) {
          expect(value).toBeCloseTo(name === pose ? angle : atRest[name], 6);
        }
      },
    ),
  );
});

function listen(sampleRate, wave) {
  const samples = new Float32Array(Math.round(sampleRate / 10)).map((_, index) => wave(index / sampleRate));
  return Object.fromEntries(
    measureSound({ samples, sampleRate }).map((value, index) => [VOICE_MEASURES[index], value]),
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
  expect(Object.values(listen(48_000, () => 0))).toEqual([0, 0, -90, ...range(12).map(() => 0)]);
  const [loud, quiet] = [0.5, 0.05].map((level) => {
    const random = seededRandom(1);
    return listen(48_000, () => level * (random() - 0.5));
  });
  expect(loud).toMatchObject({ pitchHz: 0, voicing: 0 });
  expect(quiet.mfcc1).toBeCloseTo(loud.mfcc1, 1);
});

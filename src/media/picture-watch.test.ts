import { range } from "d3-array";
import { randomLcg, randomNormal } from "d3-random";
import { expect, test, vi } from "vitest";
import { isBlank, type PictureFault, PictureWatch, SAMPLE } from "./picture-watch";

const normal = randomNormal.source(randomLcg(0.5))();

/** Simulated: `light` gives the brightness at a place, in shares of the picture. */
function picture(light: (x: number, y: number) => number, noise: number) {
  const pixels = new Uint8ClampedArray(SAMPLE.width * SAMPLE.height * 4);
  for (let at = 0; at < pixels.length / 4; at++) {
    const value = light((at % SAMPLE.width) / SAMPLE.width, at / SAMPLE.width / SAMPLE.height);
    pixels.fill(value + noise * normal(), at * 4, at * 4 + 3);
  }
  return pixels;
}
const head = (face: number, wall: number) => (x: number, y: number) =>
  Math.hypot(x - 0.5, y - 0.5) < 0.25 ? face : wall;

test.each([
  ["black", () => 0, 0],
  ["a noisy black", () => 12, 6],
  ["a white card", () => 240, 1],
  ["the glow through a finger", (x: number, y: number) => 90 - 90 * ((x - 0.3) ** 2 + (y - 0.5) ** 2), 2],
])("%s is blank", (_, light, noise) => {
  expect(range(20).filter(() => isBlank(picture(light, noise))).length).toBeGreaterThan(18);
});

test.each([
  ["a lit room", head(180, 90), 2],
  ["a dim room", head(14, 6), 1],
  ["a dim room through a noisy camera", head(28, 12), 6],
])("%s is not", (_, light, noise) => {
  expect(range(20).some(() => isBlank(picture(light, noise)))).toBe(false);
});

const still = () => picture(head(14, 6), 0.5);
const stuck = still();

/** A good second, then `lostMs` of what `faulty` gives (null is no frame), then a good second. */
function film(faulty: (() => Uint8ClampedArray) | null, lostMs: number) {
  let source = still;
  const watch = new PictureWatch(() => source());
  for (const atMs of range(0, 2000 + lostMs, 40)) {
    const isRetired = atMs >= 1000 && atMs < 1000 + lostMs;
    source = (isRetired && faulty) || still;
    if (!isRetired || faulty) watch.addFrame(atMs);
  }
  return (fromMs: number) => watch.longestLoss(fromMs, 2000 + lostMs);
}

test("a child who sits quite still in a dim room loses no picture", () => {
  expect(film(still, 5000)(0).lostMs).toBe(0);
});

test.each([
  ["no frames", null, "frozen"],
  ["one frame over and over", () => stuck, "frozen"],
  ["black frames", () => picture(() => 0, 0), "blank"],
])("a time of %s is measured, and counts only for trials that it reaches into", (_, faulty, fault) => {
  const lossSince = film(faulty, 1600);
  expect(lossSince(2500).fault).toBe(fault);
  expect(Math.abs(lossSince(2500).lostMs - 1600)).toBeLessThanOrEqual(200);
  expect(lossSince(2700).lostMs).toBe(0);
});

test("a loss is told once it has lasted a second, and no longer when the picture is back", () => {
  vi.useFakeTimers();
  vi.stubGlobal("document", { hidden: false });
  const watch = new PictureWatch(still);
  const told: (PictureFault | null)[] = [];
  watch.follow(1000, (fault) => told.push(fault), new AbortController().signal);
  vi.advanceTimersByTime(1500);
  watch.addFrame(1500);
  vi.advanceTimersByTime(250);
  expect(told).toEqual([null, null, null, null, null, "frozen", null]);
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

import { range } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { wholeFragmentBytes } from "./fragmented-file";
import { RecordingClock } from "./recording-clock";
import { SAMPLE_RATE, SLIP_MS, SoundTrack } from "./sound-track";

test("the clock leaves pauses out", () => {
  const clock = new RecordingClock();
  clock.run(1000);
  clock.pause(1500);
  clock.pause(1700);
  clock.run(4000);
  const times = [900, 1200, 3000, 4100];
  expect(times.map((ms) => clock.toClipMs(ms))).toEqual([0, 200, 500, 600]);
  expect(times.map((ms) => clock.isRecorded(ms))).toEqual([false, true, false, true]);
});

test("sound stays with the picture through drift, lost chunks and pauses", () => {
  const chunkMs = 40;
  const event = fc.oneof(
    { weight: 8, arbitrary: fc.constant("heard") },
    fc.constantFrom("lost", "pause", "resume"),
  );
  fc.assert(
    fc.property(fc.array(event, { size: "large" }), fc.integer({ min: -20, max: 20 }), (events, perMille) => {
      const [clock, track] = [new RecordingClock(), new SoundTrack(SAMPLE_RATE)];
      clock.run(0);
      let written = 0;
      for (const [index, happened] of events.entries()) {
        const pageMs = index * chunkMs * (1 + perMille / 1000);
        if (happened === "pause") clock.pause(pageMs + 7);
        if (happened === "resume") clock.run(pageMs + 31);
        if (happened === "lost" || !clock.isRecorded(pageMs)) continue;
        const fitted = track.fit(
          new Float32Array((chunkMs * SAMPLE_RATE) / 1000).fill(1),
          clock.toClipMs(pageMs),
        );
        written += fitted.length;
        if (fitted.length === 0) continue;
        expect(fitted.at(-1)).toBe(1);
        expect(
          Math.abs((written / SAMPLE_RATE) * 1000 - clock.toClipMs(pageMs) - chunkMs),
        ).toBeLessThanOrEqual(SLIP_MS + 0.1);
      }
    }),
  );
});

test("jitter leaves the samples as they are", () => {
  const track = new SoundTrack(SAMPLE_RATE);
  const samples = Float32Array.from(range(480));
  for (const startMs of [0, 25, 8, 30]) expect(track.fit(samples, startMs)).toEqual(samples);
});

test("a file cut off anywhere keeps its whole fragments", async () => {
  const box = (type: string) => Buffer.concat([Buffer.from([0, 0, 0, 12]), Buffer.from(`${type}data`)]);
  const file = new Blob(["ftyp", "moov", "moof", "mdat", "moof", "mdat", "mfra"].map(box));
  for (const size of range(file.size + 1)) {
    expect(await wholeFragmentBytes(file.slice(0, size))).toBe(size >= 72 ? 72 : size >= 48 ? 48 : 0);
  }
  expect(await wholeFragmentBytes(new Blob([file.slice(0, 60), new Uint8Array(99)]))).toBe(48);
});

import { range } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { packFace } from "./face";
import { LBP_MEASURES } from "./face-texture";
import { LiveWindow } from "./live-window";
import { SOUND_MEASURES, VIDEO_MEASURES } from "./measure-names";
import { CALIBRATION_STEPS, measured } from "./sequence";

const face = packFace((index) => [index, (index * index) % 97, 0]);
const seen = (measures = {}) => ({
  face,
  descriptor: new Float32Array(LBP_MEASURES.length),
  drawing: new Int16Array(),
  measures: { ...Object.fromEntries(VIDEO_MEASURES.map((name) => [name, 0])), ...measures },
});

/** Calibrated on the steps before 0. */
function calibrated(steps, resting = {}) {
  const window = new LiveWindow(steps);
  window.calibrate();
  for (const step of range(-CALIBRATION_STEPS, 0)) window.add(step, seen(resting));
  return window;
}

test("a smile that outlasts the window is still measured against the resting face", () => {
  const window = calibrated(3, { mouthWidth: 2, handSeen: 1 });
  for (const step of range(100)) window.add(step, seen({ mouthWidth: 2.5, handSeen: 1 }));
  const { video } = window.read(100, true).sequences;
  expect(measured(video, "mouthWidth")).toEqual([0.5, 0.5, 0.5]);
  expect(measured(video, "handSeen")).toEqual([1, 1, 1]);
});

test("shoulders that calibration never saw stay at the baseline", () => {
  const window = calibrated(1, { shoulderLift: NaN });
  window.add(0, seen({ shoulderLift: 3 }));
  expect(measured(window.read(1, true).sequences.video, "shoulderLift")).toEqual([0]);
});

test("dropped frames keep real time: each step has the frame on show, for up to a second", () => {
  const gaps = fc.array(fc.integer({ min: 1, max: 13 }), { minLength: 1, maxLength: 40 });
  const property = fc.property(gaps, fc.integer({ min: 20, max: 60 }), (lengths, steps) => {
    const window = calibrated(steps);
    const onShow = range(CALIBRATION_STEPS).map(() => 0);
    let now = 0;
    for (const length of [...range(60).map(() => 1), ...lengths]) {
      window.add(now, seen({ jawDrop: now }));
      onShow.push(...range(length).map((age) => (age < 10 ? now : null)));
      now += length;
    }
    const { video } = window.read(now, true).sequences;
    expect([...video.present]).toEqual(onShow.slice(-steps).map((value) => Number(value !== null)));
    expect(measured(video, "jawDrop")).toEqual(onShow.slice(-steps).filter((value) => value !== null));
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test("calibration fails where under half of its frames have a face, and forgets the baseline before", () => {
  const window = calibrated(5);
  window.calibrate();
  for (const step of range(CALIBRATION_STEPS)) {
    expect(window.read(step, true).kind).toBe("calibrating");
    window.add(step, step % 3 === 0 ? seen() : null);
  }
  expect(window.read(CALIBRATION_STEPS, true)).toEqual({ kind: "uncalibrated", hasFailed: true });
});

test("there is no window without a face now, or until half of it has one", () => {
  const window = calibrated(6);
  expect(window.read(0, false).kind).toBe("no-face");
  for (const step of range(10)) window.add(step, null);
  const kinds = range(10, 13).map((step) => {
    window.add(step, seen());
    return window.read(step + 1, true).kind;
  });
  expect(kinds).toEqual(["filling", "filling", "window"]);
});

test("after the camera has stalled, one new frame is not enough to judge by", () => {
  const window = calibrated(30);
  window.add(100, seen());
  expect(window.read(101, true).kind).toBe("filling");
});

test("a window longer than the calibration is not judged until it is full", () => {
  expect(calibrated(CALIBRATION_STEPS + 1).read(0, true).kind).toBe("filling");
});

test("the sound is that of the window alone, timed from the window's start", () => {
  const window = calibrated(4);
  const sound = (voicing) => SOUND_MEASURES.map((name) => (name === "voicing" ? voicing : 0));
  window.hear([1, 1, 0, 0, 0, 1, 1].map(sound));
  const { audio } = window.read(0, true).sequences;
  expect(measured(audio, "speaking")).toEqual([0, 0, 1, 1]);
  expect(measured(audio, "secondsToSpeech").at(-1)).toBeCloseTo(0.2);
});

import { range, sum } from "d3-array";
import { expect, test } from "vitest";
import { describeModalities, pad } from "./inputs";

const sequence = (values) => ({
  names: ["brow"],
  stepMs: 100,
  values: Float32Array.from(values, (value) => value ?? 999),
  present: Uint8Array.from(values, (value) => Number(value !== null)),
});

test("scaling ignores missing frames, and they stay masked", () => {
  const [video] = describeModalities([{ video: sequence([1, null, 3]) }], 10);
  expect(video).toMatchObject({ means: [2], sds: [1], steps: 4, stepMs: 100 });
  const { values, present } = pad(video, sequence([4, null, 2]));
  expect([...values]).toEqual([2, 0, 0, 0]);
  expect([...present]).toEqual([1, 0, 1, 0]);
});

test("a trial twice as long fills twice the steps, and one too long keeps its end", () => {
  const [video] = describeModalities([{ video: sequence(range(80)) }], 20);
  expect(video.stepMs).toBe(400);
  expect([20, 40].map((frames) => sum(pad(video, sequence(range(frames))).present))).toEqual([5, 10]);
  expect(pad(video, sequence([...range(30), ...range(80)]))).toEqual(pad(video, sequence(range(80))));
});

test("one runaway trial does not set the length", () => {
  const trials = [...range(30).map(() => 30), 3000].map((frames) => ({ video: sequence(range(frames)) }));
  const [{ steps, stepMs }] = describeModalities(trials, 20);
  expect(steps * stepMs).toBe(6000);
});

test("what training never saw is withheld: a modality with no measured frame, and a constant measure", () => {
  const modalities = describeModalities([{ video: sequence([5, 5]), audio: sequence([null]) }], 10);
  expect(modalities.map(({ name }) => name)).toEqual(["video"]);
  expect([...pad(modalities[0], sequence([9, 1])).values]).toEqual([0, 0]);
});

test("other measures than the model's are refused by name", () => {
  const [video] = describeModalities([{ video: sequence([1, 2]) }], 10);
  expect(() => pad(video, { ...sequence([1]), names: ["smile"] })).toThrow(
    /\(smile\) are not the model's \(brow\)/,
  );
});

import { range } from "d3-array";
import { expect, test } from "vitest";
import { SoundBuffer } from "./sound-buffer";

test("chunks of any length become whole steps, of which only the newest wait", () => {
  const buffer = new SoundBuffer(30, 2);
  const taken = () => buffer.take().map(({ samples }) => [...samples].join(" "));
  for (const chunk of [range(2), range(2, 10)]) buffer.add(Float32Array.from(chunk));
  expect(taken()).toEqual(["3 4 5", "6 7 8"]);
  buffer.add(Float32Array.of(10, 11));
  expect(taken()).toEqual(["9 10 11"]);
});

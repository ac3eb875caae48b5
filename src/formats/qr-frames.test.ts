import fc from "fast-check";
import { encodeQR } from "qr";
import { decodeQR } from "qr/decode.js";
import { expect, test } from "vitest";
import { hashText } from "../study/ids";
import { FrameCollector, toFrames } from "./qr-frames";

const noise = (count: number, salt = "") => Array.from({ length: count }, (_, at) => hashText(salt + at));

function collect(frames: string[]) {
  const collector = new FrameCollector();
  for (const frame of frames) collector.add(frame);
  return collector;
}

test("lines come back from their frames in any order, with repeats", async () => {
  const line = fc.string({ unit: "grapheme", maxLength: 200, size: "max" });
  await fc.assert(
    fc.asyncProperty(fc.array(line, { minLength: 1 }), fc.nat(), async (lines, start) => {
      const frames = await toFrames(lines);
      const collector = collect([...frames.slice(start % frames.length), ...frames.toReversed()]);
      expect(collector.isComplete).toBe(true);
      expect(await collector.lines()).toEqual(lines);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("every frame survives being drawn and read", async () => {
  for (const frame of await toFrames(noise(200))) {
    const rows = encodeQR(frame, "raw", { scale: 3, border: 4 });
    const data = Uint8Array.from(rows.flat().flatMap((isDark) => Array(3).fill(isDark ? 0 : 255)));
    const image = { width: rows.length, height: rows.length, data };
    expect(decodeQR(image, { timeLimit: Infinity })).toBe(frame);
  }
});

test("frames of two sets are never mixed", async () => {
  const [first, second] = [await toFrames(noise(50, "a")), await toFrames(noise(50, "b"))];
  const collector = collect([...first.slice(1), second[0]]);
  expect(collector.missing).toEqual([2, 3]);
  expect(collector.isComplete).toBe(false);
});

test("a foreign, newer or altered code is refused by name", async () => {
  const [frame] = await toFrames(["line"]);
  expect(() => collect(["Lunch menu"])).toThrow("not from Cuebook");
  expect(() => collect([frame.replace("1/1", "2/1")])).toThrow("not from Cuebook");
  expect(() => collect([frame.replace("CUEBOOK1", "CUEBOOK2")])).toThrow("newer Cuebook");
  await expect(collect([`${frame}A`]).lines()).rejects.toThrow("misread");
});

test("too much for QR codes is refused with the limit", async () => {
  await expect(toFrames(noise(4000))).rejects.toThrow("the limit is 120");
});

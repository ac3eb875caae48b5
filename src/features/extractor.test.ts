import { expect, test } from "vitest";
import { extractionPoolSize } from "./extractor";

test("a tablet gets no more workers than its memory holds, whatever its cores", () => {
  const devices = [
    { maxTouchPoints: 0 },
    { maxTouchPoints: 10, deviceMemory: 8 },
    { maxTouchPoints: 5 },
    { maxTouchPoints: 5, deviceMemory: 0.5 },
  ];
  expect(devices.map((device) => extractionPoolSize({ hardwareConcurrency: 8, ...device }))).toEqual([
    4, 4, 2, 1,
  ]);
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { correctedMs, readClockTime, writeClockTime } from "./clock-offset";

const at = (wallMs: number, monotonicMs = wallMs) => ({ wallMs, monotonicMs, utcOffsetMinutes: 60 });
const check = (device: ReturnType<typeof at>, referenceMs: number | null) => ({
  id: "",
  method: "typed" as const,
  device,
  referenceMs,
});
const AFTERNOON = at(Date.parse("2027-03-01T14:05:00+01:00"));

test("the offset changes linearly between checks, and the nearest holds outside them", () => {
  const clockChecks = [check(at(20_000), 23_000), check(at(10_000), 11_000), check(at(15_000), null)];
  expect([0, 15_000, 30_000].map((ms) => correctedMs({ clockChecks }, at(ms)))).toEqual([
    1000, 17_000, 33_000,
  ]);
  expect(correctedMs({ clockChecks: [] }, at(5, 9))).toBe(5);
});

test("a clock that was set in mid-lesson does not move corrected times", () => {
  fc.assert(
    fc.property(fc.integer({ min: -4e6, max: 4e6 }), fc.boolean(), (jumpMs, hasSecondCheck) => {
      const clockChecks = [
        check(at(0), 500),
        ...(hasSecondCheck ? [check(at(9000 + jumpMs, 9000), 9500)] : []),
      ];
      const moments = [at(1000), at(8000 + jumpMs, 8000)];
      expect(moments.map((moment) => correctedMs({ clockChecks }, moment))).toEqual([1500, 8500]);
    }),
  );
});

test("two checks expose a sleep that was taken for a jump", () => {
  const clockChecks = [check(at(0), 500), check(at(69_000, 9000), 69_500)];
  expect(correctedMs({ clockChecks }, at(68_000, 8000))).toBe(68_500);
});

test.each([
  "14:05:30",
  " 14.05.30 ",
  "140530",
  "2:05:30",
  "2:05:30 PM",
  "2.05.30p.m.",
  "2027-03-01 14:05:30,0",
])("%s is read as people mean it", (text) =>
  expect(readClockTime(text, AFTERNOON) - AFTERNOON.wallMs).toBe(30_000),
);

test.each(["", "14:05", "25:00:00", "14:65:00", "14:05:30 pm", "2027-13-01 14:05:30", "noon"])(
  "%s is refused",
  (text) => {
    expect(() => readClockTime(text, AFTERNOON)).toThrow("Type it like 14:05:30");
  },
);

test("a time just past midnight belongs to the next day", () => {
  const late = at(Date.parse("2027-03-01T23:59:58+01:00"));
  expect(readClockTime("00:00:03", late) - late.wallMs).toBe(5000);
});

test("any reference time can be written and read back", () => {
  fc.assert(
    fc.property(fc.integer({ min: -2e8, max: 2e8 }), (offsetMs) => {
      const wallMs = AFTERNOON.wallMs + offsetMs;
      expect(readClockTime(writeClockTime(wallMs, AFTERNOON), AFTERNOON)).toBe(wallMs);
    }),
  );
});

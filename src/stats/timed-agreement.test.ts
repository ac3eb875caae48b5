import { range } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { eventAgreement, matchEvents, timeUnits } from "./timed-agreement";
import { timedReport } from "./variable-report";

const span = (onsetS, offsetS = onsetS) => ({ onsetMs: onsetS * 1000, offsetMs: offsetS * 1000 });
const reportOn = (lengthS, spans, timing = {}) =>
  timedReport(
    { name: "Smile", recordings: [{ participant: "P1", lengthMs: lengthS * 1000, spans }] },
    { unitMs: 100, toleranceMs: 500, ...timing },
    { coders: range(spans.length), draws: 0, clusterName: "participants" },
  );
const expanded = (tracks, unitMs) =>
  timeUnits(tracks, unitMs).flatMap(({ row, units }) => range(units).map(() => row));

test("a smile coded 2.0-4.0 s and 2.2-4.2 s in an 8 s trial has a time-unit kappa of 0.867", () => {
  const { n, kappa, pairs, largeSample } = reportOn(8, [[span(2, 4)], [span(2.2, 4.2)]]);
  expect(n).toBe(80);
  expect(pairs[0].table).toEqual([
    [18, 2],
    [2, 58],
  ]);
  expect(kappa.value).toBeCloseTo(0.867, 3);
  expect(largeSample).toBeNull();
});

test.each([100, 1000, 2000, 10_000])(
  "three point events across the edges of %i ms units are three matches",
  (unitMs) => {
    const spans = [
      [span(9.9), span(19.5), span(41)],
      [span(10.1), span(20.9), span(39.9)],
    ];
    expect(reportOn(60, spans, { unitMs, toleranceMs: 2000 }).events).toEqual({ matched: 3, unmatched: 0 });
  },
);

test("a lone code with 18 matched events and 2 unmatched has 90% event agreement", () => {
  const shared = range(18).map((at) => span(at * 5, at * 5 + 1));
  const { events } = reportOn(120, [
    [...shared, span(100, 101)],
    [...shared, span(110, 111)],
  ]);
  expect(events).toEqual({ matched: 18, unmatched: 2 });
  expect(eventAgreement(events)).toBe(0.9);
});

test("an event at 0 s, one shorter than a unit and one at the very end each have a unit", () => {
  const spans = [[span(0)], [span(0.12, 0.13)], [span(0.3)], null];
  expect(expanded({ lengthMs: 300, spans }, 100)).toEqual([
    [0, 1, 1, null],
    [1, 0, 1, null],
    [1, 1, 0, null],
  ]);
});

const events = fc.array(
  fc.tuple(fc.nat(1999), fc.nat(600)).map(([onsetMs, length]) => ({ onsetMs, offsetMs: onsetMs + length })),
  { maxLength: 6 },
);

test("time units are what a look at each unit in turn gives, overlapping events included", () => {
  const property = fc.property(events, events, fc.integer({ min: 7, max: 400 }), (first, second, unitMs) => {
    const touches =
      (from) =>
      ({ onsetMs, offsetMs }) =>
        onsetMs < from + unitMs && (offsetMs > from || onsetMs >= from);
    const expected = range(0, 2000, unitMs).map((from) =>
      [first, second].map((own) => (own.some(touches(from)) ? 0 : 1)),
    );
    expect(expanded({ lengthMs: 2000, spans: [first, second] }, unitMs)).toEqual(expected);
  });
  fc.assert(property, { seed: 2 });
});

test("no way of pairing events matches more of them", () => {
  const most = ([one, ...rest], others) =>
    one === undefined
      ? 0
      : Math.max(
          most(rest, others),
          ...others.map((other, at) =>
            Math.abs(one.onsetMs - other.onsetMs) <= 300 ? 1 + most(rest, others.toSpliced(at, 1)) : 0,
          ),
        );
  const property = fc.property(events, events, (first, second) => {
    expect(matchEvents(first, second, 300).matched).toBe(most(first, second));
    expect(matchEvents(second, first, 300)).toEqual(matchEvents(first, second, 300));
  });
  fc.assert(property, { seed: 3 });
});

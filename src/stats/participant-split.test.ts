import { range, sort } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { splitByParticipant } from "./participant-split";

const trialsOf = (children) => range(children * 3).map((id) => ({ id, participant: `P${id % children}` }));
const children = (trials) => sort(new Set(trials.map(({ participant }) => participant)));

test("every trial is in one set, with all of its child's, whatever the order of the rows", () => {
  fc.assert(
    fc.property(fc.integer({ min: 3, max: 80 }), fc.nat(), (count, seed) => {
      const trials = trialsOf(count);
      const sets = Object.values(splitByParticipant(trials, seed));
      expect(sets.flat()).toHaveLength(trials.length);
      expect(sort(sets.flatMap(children))).toEqual(children(trials));
      expect(Object.values(splitByParticipant(trials.toReversed(), seed)).map(children)).toEqual(
        sets.map(children),
      );
    }),
  );
});

test.each([
  [3, [2, 0, 1]],
  [5, [3, 1, 1]],
  [20, [15, 2, 3]],
  [68, [51, 7, 10]],
])("%i children split into %j", (count, sizes) => {
  expect(Object.values(splitByParticipant(trialsOf(count), 1)).map((set) => children(set).length)).toEqual(
    sizes,
  );
});

test("two children are too few, and the error says so", () => {
  expect(() => splitByParticipant(trialsOf(2), 1)).toThrow(/at least 3 participants.*have 2/);
});

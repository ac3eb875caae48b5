import { cumsum, mean, range } from "d3-array";
import { describe, expect, test } from "vitest";
import { benjaminiHochberg } from "./benjamini-hochberg";
import { seededRandom } from "./random";
import { commonPatterns } from "./step-patterns";
import { pOrNull } from "./t-tests";
import { confirmedP, permutedP, transitions } from "./transitions";

const STATES = 4;

/** Students who differ strongly in their rates. With `planted`, state 2 follows state 1 that much of the time. */
function simulate(seed, students, length, { planted = 0, rates = [1, 1, 1, 1] } = {}) {
  const random = seededRandom(seed);
  return range(students).map(() => {
    const upTo = cumsum(rates, (rate) => rate * -Math.log(1 - random()));
    const chain: number[] = [];
    while (chain.length < length) {
      const point = random() * upTo.at(-1)!;
      chain.push(chain.at(-1) === 1 && random() < planted ? 2 : upTo.findIndex((edge) => point < edge));
    }
    return [chain];
  });
}

const rejected = (pValues) =>
  mean<number>(
    pValues.filter((p) => p !== null),
    (p) => Number(p < 0.05),
  );

test("L and L* of one student, worked by hand", () => {
  // 0→0, 0→1, 1→2, 2→0, 0→1, then 2→2 in a chain of its own.
  const pairs = transitions(
    [
      [
        [0, 0, 1, 2, 0, 1],
        [2, 2],
      ],
    ],
    3,
  );
  expect(pairs.map(({ count }) => count)).toEqual([1, 2, 0, 0, 0, 1, 1, 0, 1]);
  expect(pairs[1]!.L.mean).toBeCloseTo((2 / 3 - 2 / 6) / (1 - 2 / 6), 12);
  expect(pairs[2]!.Lstar.mean).toBeCloseTo((0 - 2 / 4) / (1 - 2 / 4), 12);
  expect(pairs[0]!.Lstar).toMatchObject({ students: 0, mean: null });
});

test("L is undefined, not 0, where a state precedes nothing or the next state is certain", () => {
  expect(transitions([[[0, 1]]], 2).map(({ L }) => L.mean)).toEqual([0, null, null, null]);
  expect(permutedP([[[0, 1]]], 2).slice(1)).toEqual([null, null, null]);
});

describe.each([
  { students: 28, length: 5 },
  { students: 119, length: 6 },
  { students: 50, length: 40 },
])("with no effect in $students students of $length observations", ({ students, length }) => {
  test.each([[[1, 1, 1, 1]], [[12, 3, 3, 1]]])("one test on L* in twenty rejects, at rates %j", (rates) => {
    const pairs = range(150).flatMap((seed) =>
      transitions(simulate(seed, students, length, { rates }), STATES),
    );
    const share = rejected(pairs.map(({ Lstar }) => pOrNull(Lstar.test)));
    expect(share).toBeGreaterThan(0.02);
    expect(share).toBeLessThan(0.075);
  });
});

test("on five observations the t-test on L invents effects, and the permutation test does not", () => {
  const studies = range(25).map((seed) => simulate(seed, 28, 5));
  const byT = studies.flatMap((study) => transitions(study, STATES).map(({ L }) => pOrNull(L.test)));
  const permuted = rejected(studies.flatMap((study) => permutedP(study, STATES)));
  expect(rejected(byT)).toBeGreaterThan(0.15);
  expect(permuted).toBeGreaterThan(0.02);
  expect(permuted).toBeLessThan(0.08);
});

test("with rare states the t-test on L* makes false discoveries, and the permutation test stops them", () => {
  const studies = range(40).map((seed) => simulate(seed, 30, 40, { rates: [80, 14, 3, 3] }));
  const withDiscovery = (pValuesOf) =>
    studies.filter((study) => benjaminiHochberg(pValuesOf(study)).some((p) => p !== null && p < 0.05)).length;
  expect(
    withDiscovery((study) => transitions(study, STATES).map(({ Lstar }) => pOrNull(Lstar.test))),
  ).toBeGreaterThan(3);
  expect(withDiscovery((study) => confirmedP(study, STATES))).toBeLessThanOrEqual(2);
});

test("a planted transition survives correction under both tests", () => {
  const study = simulate(1, 60, 20, { planted: 0.6 });
  const pairs = transitions(study, STATES);
  const planted = pairs.findIndex(({ prev, next }) => prev === 1 && next === 2);
  expect(pairs[planted]!.Lstar.mean).toBeGreaterThan(0.2);
  expect(benjaminiHochberg(confirmedP(study, STATES))[planted]).toBeLessThan(0.01);
  expect(benjaminiHochberg(permutedP(study, STATES))[planted]).toBeLessThan(0.01);
});

test("patterns overlap, stay within a chain, and are expected at each student's own rates", () => {
  const [first, second, ...rest] = commonPatterns(
    [
      [
        [0, 0, 0, 0],
        [1, 1],
      ],
      [[0, 1, 0]],
    ],
    3,
    10,
  );
  expect(first).toMatchObject({ states: [0, 0, 0], count: 2, students: 1 });
  expect(first!.expected).toBeCloseTo(3 * (2 / 3) ** 3, 12);
  expect([second!.states, rest]).toEqual([[0, 1, 0], []]);
});

test("one strong effect survives correction among ten states in a large study", () => {
  const rates = range(10).map(() => 1);
  const study = simulate(1, 110, 100, { rates, planted: 0.2 });
  const smallest = Math.min(...confirmedP(study, 10).map((p) => p ?? 1));
  expect(smallest * 90).toBeLessThan(0.05);
});

test("where pools of shuffles are smallest, one permutation test in twenty still rejects", () => {
  const share = rejected(range(30).flatMap((seed) => permutedP(simulate(seed, 25, 2000), STATES)));
  expect(share).toBeGreaterThan(0.02);
  expect(share).toBeLessThan(0.08);
});

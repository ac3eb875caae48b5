import { mean, sum } from "d3-array";
import { expect, test } from "vitest";
import { matchObservations } from "../agreement/pairing";
import { roundsOf } from "../agreement/rounds";
import { classroomDemo, DEMO_SEED } from "./classroom-demo";

const demo = classroomDemo(DEMO_SEED);
const of = (name) => demo.filter(({ kind }) => kind === name).map(({ body }) => body);

function kappa(round, dimension) {
  const pairs = matchObservations(round.lessons, of("observation"), {
    values: "original",
    matchWithinMs: 20_000,
  })
    .map((unit) => unit.map(({ codes }) => codes[dimension]))
    .filter((codes) => codes.length === 2 && !codes.includes("?"));
  expect(pairs.length).toBeGreaterThanOrEqual(60);
  const share = (code, side) => mean(pairs, (pair) => Number(pair[side] === code));
  const chance = sum(new Set(pairs.flat()), (code) => share(code, 0) * share(code, 1));
  return (mean(pairs, ([a, b]) => Number(a === b)) - chance) / (1 - chance);
}

test("the seed decides everything", () => {
  expect(classroomDemo(DEMO_SEED)).toEqual(demo);
  expect(classroomDemo(DEMO_SEED + 1)).not.toEqual(demo);
});

test("the observers miss the criterion, then meet it, and never agree perfectly", () => {
  const [first, ...later] = roundsOf(of("lesson")).map((round) => [
    kappa(round, "affect"),
    kappa(round, "behaviour"),
  ]);
  expect(Math.min(...first)).toBeLessThan(0.6);
  expect(later).toHaveLength(2);
  expect(Math.min(...later.flat())).toBeGreaterThan(0.6);
  expect(Math.max(...later.flat())).toBeLessThan(0.95);
});

test("every student with consent is observed, and no other", () => {
  const observed = new Set(of("observation").map((row) => row.participant));
  const consenting = of("participant").filter(({ consent }) => consent !== "none");
  expect(observed).toEqual(new Set(consenting.map(({ id }) => id)));
  expect(consenting.length).toBeLessThan(of("participant").length);
});

test("each condition has two classes with a data lesson, so that conditions can be compared", () => {
  const taught = new Set(of("lesson").flatMap(({ purpose, classId }) => (purpose === "data" ? classId : [])));
  const conditions = of("class-condition").filter(({ classId }) => taught.has(classId));
  expect(conditions.map(({ condition }) => condition)).toEqual([
    "Hints on",
    "Hints off",
    "Hints on",
    "Hints off",
  ]);
});

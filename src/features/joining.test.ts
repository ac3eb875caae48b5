import { range } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../stats/random";
import { finalObservations } from "../study/agreement/final-labels";
import { classroomDemo } from "../study/classroom/classroom-demo";
import { timedObservations } from "../study/classroom/observation-windows";
import { DEFAULT_SCHEME } from "../study/classroom/scheme-presets";
import { DEFAULT_FINAL_RULE } from "../study/records/final-rule";
import { Interaction } from "./interaction-features";
import { suggestOffset } from "./log-offset";
import { postureMeasurer } from "./posture-features";
import { simulatedStreams } from "./simulated-streams";

const demo = classroomDemo(1);
const of = (name) => demo.filter(({ kind }) => kind === name).map(({ body }) => ({ body, conflict: false }));

function demoObservations(editLesson = (lesson) => lesson, events = []) {
  const lessons = of("lesson").map(({ body }) => ({ body: editLesson(body), conflict: false }));
  const records = {
    participants: of("participant"),
    lessons,
    observations: of("observation"),
    adjudications: [],
    matchWithinMs: 20_000,
  };
  return timedObservations(
    finalObservations(records, DEFAULT_FINAL_RULE).rows,
    events,
    DEFAULT_SCHEME.dimensions[0],
  );
}

const { observations } = demoObservations();
const { log } = simulatedStreams(observations, 3);

function interactionOf(...logs) {
  return new Interaction(
    logs.map((_, at) => ({ id: `${at}`, offsetMs: 0 })),
    logs.map((events, at) => ({
      source: `${at}`,
      participant: "a",
      timesMs: events.map(([timeMs]) => timeMs),
      typeNames: ["Hint", "Answer"],
      types: events.map(([, type]) => type),
      measures: [{ name: "Score", values: events.map(([, , value]) => value) }],
    })),
  );
}

test("a head that backs away steadily has the features that arithmetic gives", () => {
  const timesMs = Float64Array.from(range(0, 30_001, 1000));
  const points = Float32Array.from(range(31).flatMap((second) => [0, 0, 1 + second / 64]));
  const found = postureMeasurer({ timesMs, joints: { skull: points, head: points, shoulders: points } })(
    0,
    30_000,
  );
  expect(found.size).toBe(3 * (18 + 4 + 16) + 12);
  expect(Object.fromEntries(found)).toMatchObject({
    posture_head_distance_median_so_far: 1 + 15 / 64,
    posture_head_distance_min_5s: 1 + 26 / 64,
    posture_head_distance_variance_5s: 2 / 64 ** 2,
    posture_head_position_change_3s: 2 / 64,
    posture_head_speed_max_20s: 1 / 64,
    posture_head_back_20s: 12 / 20,
    posture_head_upright_so_far: 7 / 31,
  });
});

test("no feature changes when everything after the window's end is replaced", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1000, max: 60_000 }), fc.nat(), (endMs, seed) => {
      const timesMs = range(0, 90_000, 250);
      const measured = (futureSeed) => {
        const [past, future] = [seededRandom(seed), seededRandom(futureSeed)];
        const draws = timesMs.map((timeMs) => range(3).map(timeMs <= endMs ? past : future));
        const posture = postureMeasurer({
          timesMs: Float64Array.from(timesMs),
          joints: { head: Float32Array.from(draws.flat()) },
        });
        const events = draws.map(([type, value], at) => [timesMs[at], Math.round(type), value]);
        return [posture(0, endMs), interactionOf(events).features("a", endMs - 20_000, endMs)];
      };
      expect(measured(1)).toEqual(measured(2));
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("a window's posture features do not depend on which windows were measured before it", () => {
  const random = seededRandom(1);
  const frames = {
    timesMs: Float64Array.from(range(0, 90_000, 250)),
    joints: { head: new Float32Array(1080).map(random) },
  };
  const measure = postureMeasurer(frames);
  fc.assert(
    fc.property(fc.constantFrom(0, 5000), fc.nat(90_000), (sinceMs, endMs) => {
      expect(measure(sinceMs, endMs)).toEqual(postureMeasurer(frames)(sinceMs, endMs));
    }),
    { seed: 1 },
  );
});

test("interaction features cover the window's end but not its start, once each, and an empty window is data", () => {
  const events = [
    [1000, 0, 50],
    [2000, 1, 2],
    [3000, 1, null],
    [4000, 0, 9],
    [21_000, 1, 4],
    [21_001, 0, 70],
  ];
  const interaction = interactionOf(events.slice(0, 4), events.slice(2));
  expect(Object.fromEntries(interaction.features("a", 1000, 21_000))).toEqual({
    log_events: 4,
    log_count_answer: 3,
    log_count_hint: 1,
    log_sum_score: 15,
    log_mean_score: 5,
    log_median_score: 4,
    log_sd_score: Math.sqrt(26 / 3),
    log_change_score: 2,
  });
  expect(Object.fromEntries(interaction.features("a", 50_000, 70_000))).toMatchObject({
    log_events: 0,
    log_sum_score: 0,
    log_mean_score: NaN,
  });
  expect(interaction.features("a", 86_400_000, 86_420_000).size).toBe(0);
});

test.each([0, 47_000, -5 * 3_600_000, 5.5 * 3_600_000 - 193_000])(
  "a log that is %i ms off is put right",
  (plantedMs) => {
    const shifted = new Map(
      [...log.byId].map(([id, { timesMs }]) => [id, timesMs.map((timeMs) => timeMs + plantedMs)]),
    );
    const { offsetMs, coverage } = suggestOffset(observations, (id) => shifted.get(id));
    expect(Math.abs(offsetMs + plantedMs)).toBeLessThanOrEqual(1000);
    expect(coverage).toBeGreaterThan(0.95);
  },
);

test("a log that says nothing about the codes gets a round offset, and one of another week gets none", () => {
  const unrelated = observations.map((each, at) => ({ ...each, otherCodes: `${at % 3}` }));
  const shifted = (byMs) => {
    const times = new Map(
      [...log.byId].map(([id, { timesMs }]) => [id, timesMs.map((timeMs) => timeMs + byMs)]),
    );
    return (id) => times.get(id);
  };
  expect(suggestOffset(unrelated, shifted(3_600_000))).toMatchObject({
    offsetMs: -3_600_000,
    basis: "activity",
  });
  expect(suggestOffset(observations, shifted(7 * 86_400_000))).toBeNull();
});

test("the observer's clock checks move the taps, and lessons without real times are left out", () => {
  const checked = demoObservations((lesson) => ({
    ...lesson,
    clockChecks: [
      { id: "c", method: "typed", device: lesson.started, referenceMs: lesson.started.wallMs + 9000 },
    ],
  }));
  expect(checked.observations.map(({ tapMs }) => tapMs - 9000)).toEqual(
    observations.map(({ tapMs }) => tapMs),
  );
  const untimed = demoObservations((lesson) => ({
    ...lesson,
    imported: { isDated: true, isTimed: false, isExact: false },
  }));
  expect(untimed.observations).toEqual([]);
  expect(untimed.untimed).toBeGreaterThan(400);
});

test("the next observation is the same student's in the same lesson, and a pause breaks the chain", () => {
  const linked = observations.filter(({ next }) => next);
  expect(linked.length).toBeGreaterThan(300);
  for (const { participant, lesson, tapMs, next } of linked) {
    expect(next).toMatchObject({ participant, lesson });
    expect(next.tapMs).toBeGreaterThan(tapMs);
  }
  const pauses = of("lesson").flatMap(({ body }) =>
    range(1, 140, 10).map((number) => ({ lesson: body.id, type: "pause", number })),
  );
  expect(demoObservations(undefined, pauses).observations.filter(({ next }) => next)).toEqual([]);
});

import { range, rollup } from "d3-array";
import { expect, test } from "vitest";
import { seededRandom, shuffled } from "../../stats/random";
import { planComparison, runJob } from "./comparison";
import { foldsByStudent, withPriorStates } from "./examples";
import { MODEL_NAMES } from "./models";
import { reportOn } from "./report";

const OPTIONS = { usesPriorStates: false, splitsModalities: false, seed: 1 };

/** One state. `make` gives a row's label and features. */
function examples(students, each, make) {
  const random = seededRandom(5);
  const rows = range(students).flatMap((student) => {
    const own = range(4).map(random);
    return range(each).map((turn) => {
      const { label, values } = make(own, random);
      const next = turn + 1 < each ? student * each + turn + 1 : null;
      return {
        student: `S${student}`,
        group: `G${Math.floor(own[0] * 2)}`,
        values: Float64Array.from(values),
        labels: [label],
        next,
      };
    });
  });
  const features = range(rows[0].values.length).map((at) => ({
    name: `f${at}`,
    modality: at === 0 ? "posture" : "interaction",
  }));
  return { features, states: ["bored"], rows };
}

const learnable = (_, random) => {
  const label = Number(random() < 0.3);
  return { label, values: [label + 1.5 * random(), random(), random() < 0.2 ? NaN : random()] };
};

function compare(given, models, options = {}) {
  const plan = planComparison(given, { ...OPTIONS, models, ...options });
  return reportOn(
    plan,
    plan.jobs.map((job) => runJob(plan, job)),
  );
}

test("folds keep each student whole, are even, and ignore the order of the rows", () => {
  const { rows } = examples(40, 3, learnable);
  const byStudent = (some) => {
    const folds = foldsByStudent(some, 10, 1);
    return new Set(some.map(({ student }, at) => `${student}/${folds[at]}`));
  };
  expect(byStudent(rows).size).toBe(40);
  expect(byStudent(shuffled(rows, seededRandom(1)))).toEqual(byStudent(rows));
  expect(new Set(rollup(foldsByStudent(rows, 10, 1), (own) => own.length, Number).values())).toEqual(
    new Set([12]),
  );
});

test("every model learns, and no score depends on the tested students' labels or on each other's features", () => {
  const given = examples(20, 6, learnable);
  const plan = planComparison(given, { ...OPTIONS, models: MODEL_NAMES });
  const job = { fold: 0, state: 0 };
  const tested = range(given.rows.length).filter((at) => plan.folds[at] === 0);
  const altered = plan.examples.rows.map((row, at) =>
    tested.includes(at)
      ? {
          ...row,
          labels: [1 - row.labels[0]],
          values: at === tested[0] ? row.values : row.values.map(() => 99),
        }
      : row,
  );
  const firstScores = ({ fits }) => fits.map(({ scores }) => scores[0]);
  const result = runJob(plan, job);
  expect(firstScores(runJob({ ...plan, examples: { ...plan.examples, rows: altered } }, job))).toEqual(
    firstScores(result),
  );
  const [lowest, highest] = [Math.min, Math.max].map((pick) => {
    const signals = tested.map((at) => given.rows[at].values[0]);
    return signals.indexOf(pick(...signals));
  });
  for (const { scores } of result.fits) expect(scores[highest]).toBeGreaterThan(scores[lowest] + 0.3);
  const { taskWeights, stitches } = result.fits.at(-1).learned;
  expect(taskWeights[0]).toBeGreaterThan(0.5);
  expect(stitches[0]).not.toEqual([0.9, 0.1, 0.1, 0.9].map((value) => expect.closeTo(value, 3)));
}, 60_000);

test("shuffled labels score about 0.5", () => {
  const given = examples(100, 6, (own, random) => ({
    label: Number(random() < 0.3),
    values: range(24).map(random),
  }));
  for (const { meanAuc } of compare(given, ["knn", "elastic-net"]).entrants)
    expect(Math.abs(meanAuc.value - 0.5)).toBeLessThan(0.07);
});

test("features that only identify the student score about 0.5, though each student has one label", () => {
  const given = examples(200, 2, (own) => ({ label: Number(own[3] < 0.4), values: own.slice(0, 3) }));
  for (const { meanAuc } of compare(given, ["recommended", "knn", "forest"]).entrants)
    expect(Math.abs(meanAuc.value - 0.5)).toBeLessThan(0.1);
}, 60_000);

test("a detector that only recognises the group scores as the baseline does, and at chance within groups", () => {
  const given = examples(100, 6, (own, random) => ({
    label: Number(random() < (own[0] < 0.5 ? 0.15 : 0.6)),
    values: [Math.floor(own[0] * 2) + random() / 9, random()],
  }));
  const { entrants, groupOnly } = compare(given, ["elastic-net"], { splitsModalities: true });
  const [fused, posture, interaction] = entrants;
  expect(groupOnly.meanAuc.value).toBeGreaterThan(0.68);
  expect(Math.abs(fused.overGroupOnly.value)).toBeLessThan(0.05);
  expect(Math.abs(fused.withinGroupAuc - 0.5)).toBeLessThan(0.08);
  expect(posture.meanAuc.interval.low).toBeGreaterThan(interaction.meanAuc.interval.high);
});

test("a rare state is left out with its reason, and multi-task models need sequences", () => {
  const given = examples(20, 6, learnable);
  const rows = given.rows.map((row, at) => ({
    ...row,
    labels: [Number(at % 10 === 0), ...row.labels],
    next: null,
  }));
  const unordered = { ...given, states: ["anxious", "bored"], rows };
  const plan = planComparison(unordered, { ...OPTIONS, models: ["forest"] });
  expect(plan.examples.states).toEqual(["bored"]);
  expect(plan.leftOut).toEqual([{ state: "anxious", reason: "too few cases (12 of the 15 needed)" }]);
  expect(() => planComparison(unordered, { ...OPTIONS, models: ["forest-multi"] })).toThrow("in sequence");
});

test("the prior state is the previous row's, never the row's own or the next", () => {
  const { rows } = withPriorStates(examples(3, 4, learnable));
  expect(rows.map(({ values }) => values.at(-1))).toEqual(
    rows.map((_, at) => (at % 4 === 0 ? 0 : rows[at - 1].labels[0])),
  );
});

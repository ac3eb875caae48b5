import { deviation, mean, quantile, range } from "d3-array";
import { expect, test } from "vitest";
import { clusterKinds, resampler } from "./bootstrap";
import { cohenKappa } from "./cohen-kappa";
import { confusionTable } from "./confusion-table";
import { formatAgainst, meetsCriterion } from "./criterion";
import { seededRandom, shuffled } from "./random";
import { patternsOf } from "./ratings";
import { reliability } from "./reliability";
import { variableReport } from "./variable-report";

const RESAMPLING = { draws: 2000, clusterName: "participants" };
const repeat = (count, row) => range(count).map(() => row);
const ofCue = (rows, clusters?) =>
  reliability({ categories: 2, coders: 2, rows, clusters }, "nominal", RESAMPLING);
const reportOn = (rows, options = {}, variable = {}) =>
  variableReport(
    {
      name: "Smile",
      scale: "cue",
      categories: ["Present", "Absent"],
      isAlternative: false,
      rows,
      ...variable,
    },
    { ...RESAMPLING, coders: range(rows[0].length), countsSingles: false, ...options },
  );

/** Some children are far harder to code than others. */
function children(count, trials) {
  const random = seededRandom(7);
  return range(count).flatMap((child) =>
    range(trials).map(() => {
      const truth = Number(random() < 0.6);
      const slips = child % 4 === 0 ? 0.5 : 0.02;
      return { child: `P${child}`, row: [truth, random() < slips ? 1 - truth : truth] };
    }),
  );
}

test("the interval by participant is that of a plain bootstrap over participants", () => {
  const units = children(40, 30);
  const random = seededRandom(99);
  const kappas = range(2000).map(() => {
    const picked = range(40).map(() => Math.floor(random() * 40));
    const rows = picked.flatMap((child) => units.slice(child * 30, child * 30 + 30).map(({ row }) => row));
    return cohenKappa(confusionTable([0, 1], rows)).value;
  });
  const { kappa, largeSample, clusters } = ofCue(
    units.map(({ row }) => row),
    units.map(({ child }) => child),
  );
  expect(clusters).toBe(40);
  expect(Math.abs(kappa.interval.low - quantile(kappas, 0.025))).toBeLessThan(0.02);
  expect(Math.abs(kappa.interval.high - quantile(kappas, 0.975))).toBeLessThan(0.02);
  expect(kappa.interval.high - kappa.interval.low).toBeGreaterThan(2 * (largeSample.high - largeSample.low));
});

test("over independent units the bootstrap agrees with the large-sample interval", () => {
  const { kappa, largeSample } = ofCue(children(100, 30).map(({ row }) => row));
  expect(kappa.interval.low).toBeCloseTo(largeSample.low, 2);
  expect(kappa.interval.high).toBeCloseTo(largeSample.high, 2);
});

test("a resample is multinomial, for common and rare patterns alike", () => {
  const counts = [900, 70, 25, 5];
  const rows = [
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
  ].flatMap((row, at) => repeat(counts[at], row));
  const patterns = patternsOf({ categories: 2, coders: 2, rows });
  const samples = range(4000).map(resampler(clusterKinds(patterns), 4, seededRandom(3)));
  expect(new Set(samples.map((sample) => sample.reduce((a, b) => a + b)))).toEqual(new Set([1000]));
  counts.forEach((count, pattern) => {
    const spread = Math.sqrt(count * (1 - count / 1000));
    expect(Math.abs(mean(samples, (sample) => sample[pattern]) - count) / spread).toBeLessThan(0.06);
    expect(deviation(samples, (sample) => sample[pattern]) / spread).toBeCloseTo(1, 1);
  });
});

test("intervals do not depend on the order of units or on what participants are called", () => {
  const units = children(12, 10);
  const mixed = shuffled(units, seededRandom(1));
  expect(
    ofCue(
      mixed.map(({ row }) => row),
      mixed.map(({ child }) => `x${child}`),
    ),
  ).toEqual(
    ofCue(
      units.map(({ row }) => row),
      units.map(({ child }) => child),
    ),
  );
});

test("a cue has its prevalence, positives and positive agreement", () => {
  const { n, perCategory } = ofCue([
    ...repeat(3, [0, 0]),
    ...repeat(2, [0, 1]),
    [1, 0],
    ...repeat(94, [1, 1]),
  ]);
  expect(n).toBe(100);
  expect(perCategory[0]).toMatchObject({
    prevalence: 0.045,
    positives: 6,
    positiveAgreement: { value: 6 / 9 },
  });
});

test.each([
  [
    "few participants",
    children(4, 30).map(({ row }) => row),
    children(4, 30).map(({ child }) => child),
    /at least 5 participants/,
  ],
  ["a single positive", [[0, 0], ...repeat(50, [1, 1])], undefined, /too rare/],
  ["perfect agreement", [...repeat(20, [0, 0]), ...repeat(20, [1, 1])], undefined, /same value/],
])("with %s there is no bootstrap interval, and it says why", (_, rows, clusters, reason) => {
  expect(ofCue(rows, clusters).kappa.interval.reason).toMatch(reason);
});

test("coders who share different units get Fleiss' kappa together and Cohen's in pairs", () => {
  const report = reportOn([
    ...repeat(5, [0, 0, null]),
    ...repeat(5, [1, 1, null]),
    ...repeat(5, [null, 0, 1]),
    ...repeat(5, [null, 1, 1]),
    ...repeat(30, [0, null, null]),
  ]);
  // Agreement is 15/20, and 15 of the 40 ratings on shared units are "present".
  const chance = (15 / 40) ** 2 + (25 / 40) ** 2;
  expect(report).toMatchObject({ n: 20, kappaName: "Fleiss'", largeSample: null });
  expect(report.kappa.value).toBeCloseTo((0.75 - chance) / (1 - chance), 12);
  expect(report.pairs).toMatchObject([
    { first: 0, second: 1, n: 10, kappa: { value: 1 } },
    { first: 1, second: 2, n: 10, kappa: { value: 0 } },
  ]);
});

test("a third coder who shares nothing, or is not chosen, leaves Cohen's kappa", () => {
  const alone = reportOn([
    [0, null, 0],
    [1, null, 1],
    [null, 1, null],
  ]);
  expect(alone).toMatchObject({ kappaName: "Cohen's", coders: [0, 2], pairs: [{ first: 0, second: 2 }] });
  const chosen = reportOn(
    [
      [0, 1, 0],
      [1, 0, 1],
    ],
    { coders: [0, 2] },
  );
  expect(chosen).toMatchObject({ kappaName: "Cohen's", kappa: { value: 1 } });
});

test("drift follows time, not the order of rows", () => {
  const late = [...repeat(10, [0, 1]), ...repeat(10, [1, 0])];
  const early = [...repeat(10, [0, 0]), ...repeat(10, [1, 1])];
  const { drift } = reportOn([...late, ...early], {}, { times: [...range(100, 120), ...range(20)] });
  expect(drift).toMatchObject([
    { from: 0, to: 19, n: 20, kappa: { value: 1 } },
    { from: 100, to: 119, n: 20, kappa: { value: -1 } },
  ]);
});

test("a kappa just short of the criterion is not printed as the criterion", () => {
  expect([0.598, 0.6, 0.604].map((value) => formatAgainst({ kind: "value", value }, 0.6))).toEqual([
    "0.598",
    "0.60",
    "0.60",
  ]);
  expect(meetsCriterion(0.7 - 0.1 - 1e-16, 0.6)).toBe(true);
});

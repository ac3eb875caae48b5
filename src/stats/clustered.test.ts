import { mean, range } from "d3-array";
import { randomNormal } from "d3-random";
import { expect, test } from "vitest";
import { clusteredShares, differences, oddsRatios, slopesWithin } from "./clustered";
import { seededRandom } from "./random";
import { pOrNull } from "./t-tests";

const logistic = (x) => 1 / (1 + Math.exp(-x));

/** One trait makes some children far more often both uncertain and expressive. It is no effect of a trial. */
function simulate(seed, children, effect = 0) {
  const random = seededRandom(seed);
  const normal = randomNormal.source(random)();
  return range(children).flatMap((child) => {
    const trait = 1.5 * normal();
    return range(30).map((order) => {
      const uncertain = Number(random() < logistic(trait - 1.5));
      const group = child % 2;
      const cue = Number(random() < logistic(trait - 2 + effect * (uncertain + group + order / 30)));
      return { cluster: String(child), group, order, uncertain, cue };
    });
  });
}

const cue = [({ cue: value }) => value];
const TESTS = {
  "a difference between children": (trials) => differences(trials, ({ group }: Trial) => group, cue),
  "a difference within children": (trials) => differences(trials, ({ uncertain }: Trial) => uncertain, cue),
  "a trend": (trials) => slopesWithin(trials, ({ order }: Trial) => order, cue),
  "an odds ratio": (trials) => oddsRatios(trials, ({ uncertain }: Trial) => uncertain, cue),
};
type Trial = ReturnType<typeof simulate>[number];

const withoutEffect = [12, 68].map((children) => range(250).map((seed) => simulate(seed, children)));

test.each(Object.entries(TESTS))("%s is found when planted, and one time in twenty when not", (_, run) => {
  for (const studies of withoutEffect) {
    const pValues = studies.flatMap((trials) => pOrNull(run(trials)[0]!.test) ?? []);
    const share = mean(pValues, (p) => Number(p < 0.05));
    expect(share).toBeGreaterThan(0.015);
    expect(share).toBeLessThan(0.085);
  }
  expect(pOrNull(run(simulate(1, 200, 1.5))[0]!.test)).toBeLessThan(0.01);
});

test("a rare cue that happens to miss the uncertain trials is not taken for an effect", () => {
  const pValues = withoutEffect[0]!.flatMap((trials, seed) => {
    const random = seededRandom(1000 + seed);
    const sparse = trials.map((trial) => ({
      ...trial,
      uncertain: Number(random() < 0.1),
      cue: Number(random() < 0.03),
    }));
    return pOrNull(TESTS["a difference within children"](sparse)[0]!.test) ?? [];
  });
  expect(mean(pValues, (p) => Number(p < 0.05))).toBeLessThan(0.07);
});

test("a share's interval covers the true share about 95% of the time", () => {
  const truth = mean(withoutEffect[1]!.flat(), cue[0]!)!;
  const intervals = withoutEffect[1]!.map((trials) => clusteredShares(trials, cue)[0]!.interval!);
  const coverage = mean(intervals, ({ low, high }) => Number(low <= truth && truth <= high));
  expect(coverage).toBeGreaterThan(0.92);
  expect(coverage).toBeLessThan(0.985);
});

test("the odds ratio is Mantel and Haenszel's, and its interval holds a planted one", () => {
  const { test: result } = TESTS["an odds ratio"](simulate(2, 400, 1))[0]!;
  expect(result).toMatchObject({ value: expect.closeTo(Math.E, 0) });
  expect(result.kind === "value" && result.low < Math.E && Math.E < result.high).toBe(true);
});

test("four children give a count but no interval, and a cue never seen has an interval above 0", () => {
  expect(clusteredShares(simulate(1, 4), cue)[0]).toMatchObject({ of: 120, clusters: 4, interval: null });
  expect(clusteredShares(simulate(1, 20), [() => 0])[0]!.interval!.high).toBeGreaterThan(0.1);
});

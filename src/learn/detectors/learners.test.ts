import { mean, range, sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import reference from "../../stats/fixtures/metrics.json";
import { seededRandom } from "../../stats/random";
import { rocAuc } from "../../stats/roc-auc";
import { Ranking } from "../../stats/roc-curve";
import { fitElasticNet, linearScore } from "./elastic-net";
import pytorch from "./fixtures/networks.json";
import { neighboursScore } from "./neighbours";
import { Net } from "./network";
import { cloned } from "./sample";
import { selectFeatures } from "./selection";
import { TreeGrower, treeValue } from "./tree";

const ofKind = (wanted) => reference.cases.filter(({ kind }) => kind === wanted);
const caseOf = (x, y, next = null) => ({ x: Float64Array.from(x), y, copies: 1, next });
const near = (values, digits) =>
  Array.isArray(values) ? values.map((each) => near(each, digits)) : expect.closeTo(values, digits);

test.each(ofKind("elastic_net"))("the elastic net matches scikit-learn for $name", ({ input, expected }) => {
  const sample = input.x_train.map((x, at) => caseOf(x, input.y_train[at]));
  const [model] = fitElasticNet(sample, { alpha: input.alpha, l1Ratio: input.l1_ratio }, 1e-10);
  expect(model.weights).toEqual(near(expected.coef.value, 6));
  expect(model.intercept).toBeCloseTo(expected.intercept.value, 6);
  expect(input.x_test.map((x) => linearScore(model, x))).toEqual(near(expected.predictions.value, 6));
});

test.each(ofKind("multi_task_elastic_net"))(
  "the multi-task elastic net matches scikit-learn",
  ({ input, expected }) => {
    const sample = input.x_train.map((x, at) => caseOf(x, input.y_train[at][0], input.y_train[at].slice(1)));
    const models = fitElasticNet(sample, { alpha: input.alpha, l1Ratio: input.l1_ratio }, 1e-10);
    expect(models.map(({ weights }) => weights)).toEqual(near(expected.coef.value, 6));
    expect(input.x_test.map((x) => models.map((model) => linearScore(model, x)))).toEqual(
      near(expected.predictions.value, 6),
    );
  },
);

test.each(ofKind("knn"))("kNN matches scikit-learn for $name", ({ input, expected }) => {
  const cases = input.x_train.map((x, at) => caseOf(x, input.y_train[at]));
  const scores = input.x_test.map((x) => neighboursScore({ k: input.k, cases }, Float64Array.from(x)));
  expect(scores).toEqual(near(expected.prob_1.value, 9));
});

test.each(pytorch.cases)(
  "loss and gradients match PyTorch: $shape.wiring, weighted $shape.isWeighted",
  (fixture) => {
    const net = new Net(fixture.shape);
    net.weights.set(fixture.weights);
    const batch = fixture.x.map((x, at) => caseOf(x, fixture.y[at], fixture.next[at]));
    expect(net.differentiate(batch, 0, 0)).toBeCloseTo(fixture.loss, 4);
    expect([...net.gradients]).toEqual(near(fixture.gradients, 4));
  },
);

test("with dropout, the gradient is still the slope of the loss", () => {
  const { shape, weights, x, y, next } = pytorch.cases.at(-1);
  const net = new Net(shape);
  const batch = x.map((row, at) => caseOf(row, y[at], next[at]));
  const lossAt = (step) => {
    net.weights.set(weights.map((weight, at) => weight + step * Math.cos(at)));
    return net.differentiate(batch, 0.5, 7);
  };
  const slope = (lossAt(1e-3) - lossAt(-1e-3)) / 2e-3;
  lossAt(0);
  expect(sum(net.gradients, (gradient, at) => gradient * Math.cos(at))).toBeCloseTo(slope, 2);
});

test("cloning makes the classes equal, and a clone counts as a repeated row does", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 30 }), fc.integer({ min: 1, max: 30 }), (positives, negatives) => {
      const random = seededRandom(positives);
      const sample = cloned(
        range(positives + negatives).map((at) => caseOf([random(), random()], Number(at < positives))),
      );
      expect(sum(sample, ({ y, copies }) => (y ? copies : -copies))).toBe(0);
      const repeated = sample.flatMap((each) => range(each.copies).map(() => ({ ...each, copies: 1 })));
      const fit = (cases) => fitElasticNet(cases, { alpha: 0.01, l1Ratio: 0.5 }, 1e-10)[0].weights;
      expect(fit(sample)).toEqual(near(fit(repeated), 6));
      const vote = (cases) => neighboursScore({ k: 5, cases }, Float64Array.of(0.5, 0.5));
      expect(vote(sample)).toBe(vote(repeated));
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("a tree's first split leaves the least squared error over all outputs, with the next state masked", () => {
  const row = fc.tuple(
    fc.array(fc.nat(6), { minLength: 3, maxLength: 3 }),
    fc.nat(1),
    fc.constantFrom(null, [1, 0], [0, 1]),
  );
  fc.assert(
    fc.property(fc.array(row, { minLength: 6, maxLength: 40 }), (rows) => {
      const sample = rows.map((each) => caseOf(...each));
      const squares = (values) => sum(values, (value) => (value - mean(values)) ** 2);
      const error = (cases) =>
        sum([({ y }) => y, ({ next }) => next?.[0] ?? [], ({ next }) => next?.[1] ?? []], (of) =>
          squares(cases.flatMap(of)),
        );
      const errorAt = (column, threshold) =>
        sum([true, false], (side) => error(sample.filter(({ x }) => x[column] <= threshold === side)));
      const grower = new TreeGrower(
        sample,
        { tried: 3, leafWeight: 1, depth: 1, isRandom: false, shrinkage: 0 },
        seededRandom(1),
      );
      grower.weights.fill(1);
      grower.targets.set(sample.map(({ y }) => y));
      const tree = grower.grow();
      const least = Math.min(
        ...range(3).flatMap((column) => range(7).map((threshold) => errorAt(column, threshold))),
      );
      expect(tree[0] < 0 ? error(sample) : errorAt(tree[0], tree[1])).toBeCloseTo(least, 9);
      expect(mean(sample, ({ x }) => treeValue(tree, x))).toBeCloseTo(
        mean(sample, ({ y }) => y),
        3,
      );
    }),
    { seed: 1 },
  );
});

test("forward selection finds the informative columns, one of them only useful beside another", () => {
  const random = seededRandom(2);
  const sample = range(600).map(() => {
    const x = range(60).map(() => 3.4 * (random() - 0.5));
    const y = Number(x[7] + x[31] + 0.5 * x[44] + random() - 0.5 > 0);
    x[31] = (x[31] + 2 * x[50]) / 2.2;
    return caseOf(x, y);
  });
  const chosen = selectFeatures(
    sample,
    sample.map((_, at) => at % 3),
    1,
  );
  expect(chosen).toHaveLength(10);
  expect(chosen).toEqual(expect.arrayContaining([7, 31, 44, 50]));
});

test("a resampled AUC is the AUC of the repeated cases, and the curve encloses it", () => {
  const scored = fc.record({ isPositive: fc.boolean(), score: fc.nat(5), cluster: fc.nat(3) });
  fc.assert(
    fc.property(
      fc.array(scored, { minLength: 2 }),
      fc.array(fc.nat(3), { minLength: 4, maxLength: 4 }),
      (cases, times) => {
        const ranking = new Ranking(cases);
        const expected = rocAuc(cases.flatMap((each) => range(times[each.cluster]).map(() => each))).value;
        expect(ranking.resampledAuc(Float64Array.from(times))).toEqual(
          expected === undefined ? NaN : near(expected, 9),
        );
        const curve = ranking.curve(1000);
        const area = sum(curve.slice(1), ([x, y], at) => ((x - curve[at][0]) * (y + curve[at][1])) / 2);
        expect(area).toBeCloseTo(rocAuc(cases).value ?? 0, 9);
      },
    ),
    { seed: 1 },
  );
});

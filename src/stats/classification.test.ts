import { expect, test } from "vitest";
import { classificationScores, constantAnswer, numericErrors } from "./classification";
import { confusionTable } from "./confusion-table";
import { valueOrNull } from "./estimate";
import reference from "./fixtures/metrics.json";
import { rocAuc } from "./roc-auc";

const ofKind = (wanted) => reference.cases.filter(({ kind }) => kind === wanted);

test.each(ofKind("classification"))(
  "accuracy and F1 match the reference for $name",
  ({ input, expected }) => {
    const pairs = input.y_true.map((truth, index) => [truth, input.y_pred[index]]);
    const scores = classificationScores(confusionTable(input.labels, pairs));
    expect(scores.accuracy).toBeCloseTo(expected.accuracy.value, 9);
    expect(scores.macroF1).toBeCloseTo(expected.f1_macro.value, 9);
    expect(scores.weightedF1).toBeCloseTo(expected.f1_weighted.value, 9);
  },
);

test.each(ofKind("classification"))(
  "MAE and R squared match the reference for $name",
  ({ input, expected }) => {
    const pairs = input.y_true.map((truth, index) => [truth, input.y_pred[index]]);
    const { mae, r2 } = numericErrors(confusionTable(input.labels, pairs), input.labels);
    expect(mae).toBeCloseTo(expected.mae.value, 9);
    expect(r2).toEqual(expected.r2.value === null ? null : expect.closeTo(expected.r2.value, 9));
  },
);

test.each(ofKind("roc_auc"))("AUC matches the reference for $name", ({ input, expected }) => {
  const cases = input.y_true.map((truth, index) => ({ isPositive: truth === 1, score: input.score[index] }));
  const { value } = expected.auc;
  expect(valueOrNull(rocAuc(cases))).toEqual(value === null ? null : expect.closeTo(value, 9));
});

test("always answering “not uncertain” scores .724 at the paper's class shares", () => {
  const anyModel = [
    [700, 9, 100],
    [20, 13, 20],
    [38, 0, 100],
  ];
  expect(classificationScores(constantAnswer(anyModel, 0)).weightedF1).toBeCloseTo(0.724, 3);
});

import { expect, test } from "vitest";
import { cohenKappa } from "./cohen-kappa";
import { confusionTable } from "./confusion-table";
import { formatEstimate } from "./estimate";
import reference from "./fixtures/agreement.json";

test.each(reference.cases.filter(({ expected }) => expected.cohen_kappa))(
  "kappa, its standard error and z match the reference for $name",
  ({ categories, ratings, expected }) => {
    const complete = ratings.filter((unit) => !unit.includes(null));
    const kappa = cohenKappa(confusionTable(categories, complete));
    expect(kappa.kind).toBe(expected.cohen_kappa.value === null ? "undefined" : "value");
    if (kappa.kind === "undefined") return;
    expect(kappa.value).toBeCloseTo(expected.cohen_kappa.value, 9);
    expect(kappa.se).toBeCloseTo(expected.cohen_kappa_se.value, 9);
    expect(kappa.z ?? 0).toBeCloseTo(expected.cohen_kappa_z.value ?? 0, 8);
  },
);

test("an undefined kappa says why", () => {
  expect(cohenKappa(confusionTable(["a", "b"], [])).reason).toMatch(/No unit/);
  expect(cohenKappa(confusionTable(["a", "b"], [["a", "a"]])).reason).toMatch(/Only one code/);
});

test("a code outside the categories is refused by name", () => {
  expect(() => confusionTable(["a"], [["a", "b"]])).toThrow('"b"');
});

test("a kappa just below zero is not written as -0.00", () => {
  expect(formatEstimate({ kind: "value", value: -0.001 })).toBe("0.00");
});

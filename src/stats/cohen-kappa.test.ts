import { expect, test } from "vitest";
import { cohenKappa } from "./cohen-kappa";
import { confusionTable } from "./confusion-table";
import { formatEstimate } from "./estimate";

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

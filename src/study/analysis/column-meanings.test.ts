import { expect, test } from "vitest";
import { DETECT_COLUMNS } from "../records/analysis-columns";
import { columnFor, meaningOf } from "./column-meanings";
import { plainLevels } from "./levels";

const column = (name, values) => ({ id: name, name, values });
const read = (role, name, values, choices = {}) => {
  const meaning = meaningOf(role, column(name, values), { ...DETECT_COLUMNS, ...choices });
  return { ...meaning, each: values.map((value) => meaning.names[meaning.of(value) ?? -1] ?? null) };
};

test("the dot task's pairs are ordered by their counts, however a spreadsheet wrote them", () => {
  const { names, assumed } = read("difficulty", "pair", [
    "10:9",
    "14:12",
    "5:10",
    "8/7",
    "9 vs 6",
    "10:08:00",
    "10:09",
  ]);
  expect(names).toEqual(["5:10", "9 vs 6", "10:08:00", "14:12", "8/7", "10:9"]);
  expect(assumed).toContain("Hard: 14:12, 8/7, 10:9.");
});

test.each([
  ["difficulty", ["Hard", "easy", "medium"], {}, "Easy: easy. Hard: Hard."],
  ["difficulty", ["1", "2", "10", "30"], {}, "Easy: 1, 2. Hard: 10, 30."],
  ["difficulty", ["1", "2", "10", "30"], { isReversed: true }, "Easy: 30, 10. Hard: 2, 1."],
  ["ratio", ["2", "1,25", "1.17", "1.11"], {}, "Easy: 2, 1,25. Hard: 1.17, 1.11."],
])("%s of %j has its easy and hard ends", (name, values, choices, said) => {
  expect(read("difficulty", name, values, choices).assumed).toContain(said);
});

test.each([
  ["age", ["4.99", "5"]],
  ["age", ["59", "60"]],
  ["age", ["1826", "1827"]],
  ["ageMonths", ["5", "60"]],
  ["age", ["4;11", "5y 0m"]],
  ["age", ["59 months", "5 years"]],
])("%s of %j is cut at the fifth birthday", (name, values) => {
  expect(read("age", name, values).each).toEqual(["Under 5", "5 and over"]);
});

test("spellings of gender and correctness are merged, and a number is not guessed to be a gender", () => {
  expect(read("gender", "sex", ["M", "girl", " Female", "1", "NA"]).each).toEqual([
    "Male",
    "Female",
    "Female",
    "1",
    null,
  ]);
  expect(read("correctness", "acc", ["TRUE", "0", "Yes", "?"]).each).toEqual([
    "Correct",
    "Incorrect",
    "Correct",
    null,
  ]);
});

test("a column is detected by its values as well as its name, unless the user picked one", () => {
  const columns = [
    column("correct side", ["left", "right"]),
    column("isCorrect", ["1", "0"]),
    column("order", ["Easy-First"]),
    column("Trial", ["t1"]),
  ];
  const found = (role, picked = {}) => columnFor(role, columns, { ...DETECT_COLUMNS, picked })?.name;
  expect(["correctness", "condition", "order", "age"].map((role) => found(role))).toEqual([
    "isCorrect",
    "order",
    "Trial",
    undefined,
  ]);
  expect([found("condition", { condition: "Trial" }), found("condition", { condition: "" })]).toEqual([
    "Trial",
    undefined,
  ]);
});

test("levels merge spellings, keep signs, and cut many numbers at their quartiles", () => {
  expect(plainLevels(["Hard-First", "hard first", "constructor", ""]).names).toEqual([
    "constructor",
    "Hard-First",
  ]);
  expect(plainLevels(["1", "-1", "1.0"]).names).toEqual(["-1", "1"]);
  expect(plainLevels(Array.from({ length: 16 }, (_, index) => String(index))).names).toEqual([
    "0 to 3",
    "4 to 7",
    "8 to 11",
    "12 to 15",
  ]);
});

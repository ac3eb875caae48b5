import { expect, test } from "vitest";
import { DETECT_COLUMNS } from "../records/analysis-columns";
import { ageGroupsOf } from "./age-groups";

test("age groups are cut at the fifth birthday, in the column that the user picked or else the one found", () => {
  const trials = ["60", "59", ""].map((months) => ({
    trial: { visit: "4" },
    participant: { "Age (months)": months },
  }));
  const names = (choices) => ageGroupsOf(trials, choices).map((group) => group?.name);
  expect(names(DETECT_COLUMNS)).toEqual(["5 and over", "Under 5", undefined]);
  expect(names({ ...DETECT_COLUMNS, picked: { age: "trial:visit" } })).toEqual([
    "Under 5",
    "Under 5",
    "Under 5",
  ]);
});

import type { Observation } from "../records/observation";
import { type Code, type Dimension, UNSURE } from "../records/scheme";
import { codeIn } from "./observation-edit";

export const OUTCOME_NAMES: Record<Observation["outcome"], string> = {
  coded: "Coded",
  skipped: "Skipped",
  absent: "Absent",
  "timed-out": "Timed out",
  "screen-off": "Screen off",
};

const UNSURE_CODE: Code = {
  id: UNSURE,
  short: UNSURE,
  name: "Cannot tell",
  definition: "No code fits, or the student could not be judged.",
};

/** What an observer can choose in a dimension. */
export function choicesOf(dimension: Dimension): Code[] {
  return [...dimension.codes, UNSURE_CODE];
}

export function chosenCode(row: Pick<Observation, "codes">, dimension: Dimension): Code | undefined {
  const id = codeIn(row.codes, dimension);
  return choicesOf(dimension).find((code) => code.id === id);
}

/** Each code's count, and its share of the rows that have a code in this dimension, `?` included. */
export function codeShares(
  rows: readonly Observation[],
  dimension: Dimension,
): { code: Code; count: number; share: number }[] {
  const given = rows.flatMap((row) => codeIn(row.codes, dimension) ?? []);
  return choicesOf(dimension).map((code) => {
    const count = given.filter((id) => id === code.id).length;
    return { code, count, share: count === 0 ? 0 : count / given.length };
  });
}

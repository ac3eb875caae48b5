import { sum } from "d3-array";
import type { Agreement } from "../stats/agreement";
import { coderPairs } from "../stats/coder-pairs";
import { type Estimate, formatDecimal, formatEstimate } from "../stats/estimate";
import { given, type Ratings } from "../stats/ratings";
import type { Timing } from "../stats/timed-agreement";
import { printable, textTable } from "./text-table";

const DIGITS = 3;
/** A wider confusion matrix does not fit a terminal. */
const MOST_COLUMNS = 12;

const TITLES: Record<Exclude<keyof Agreement, "per_category_kappa">, string> = {
  percent_agreement: "Agreement (0 to 1)",
  cohen_kappa: "Cohen's kappa",
  cohen_kappa_se: "  standard error",
  cohen_kappa_ci_low: "  95% interval from",
  cohen_kappa_ci_high: "  95% interval to",
  cohen_kappa_z: "  z",
  kappa_linear: "Weighted kappa, linear",
  kappa_linear_se: "  standard error",
  kappa_quadratic: "Weighted kappa, quadratic",
  kappa_quadratic_se: "  standard error",
  fleiss_kappa: "Fleiss' kappa, complete units",
  fleiss_kappa_all_ratings: "Fleiss' kappa, all ratings",
  alpha_nominal: "Krippendorff's alpha, nominal",
  alpha_ordinal: "Krippendorff's alpha, ordinal",
  gwet_ac1: "Gwet's AC1",
  pabak: "PABAK",
};

/** One code and one pair of coders, under the keys of the command's JSON. */
export interface TimedRow {
  code: string;
  first: string;
  second: string;
  time_units: number;
  time_unit_kappa: number | null;
  matched: number;
  unmatched: number;
  event_agreement: number | null;
}

export function ratingsText(
  { per_category_kappa: perCategory, ...overall }: Agreement,
  ratings: Ratings,
  { coders, categories }: { coders: string[]; categories: string[] },
): string {
  const count = (least: number): number =>
    sum(ratings.rows, (row, at) => (given(row).length >= least ? (ratings.weights?.[at] ?? 1) : 0));
  const statistics = Object.entries(overall).map(([key, result]): [string, Estimate] => [
    TITLES[key as keyof typeof TITLES],
    result,
  ]);
  const kappas = perCategory.map((kappa, category): [string, Estimate] => [categories[category]!, kappa]);
  const pair = coders.length === 2 && categories.length <= MOST_COLUMNS ? coderPairs(ratings)[0] : undefined;
  return [
    `Coders: ${printable(coders.join(", "))}\n` +
      `Units: ${count(0)}; with two ratings or more: ${count(2)}; rated by every coder: ${count(coders.length)}`,
    estimates(["Statistic", "Value"], statistics),
    estimates(["Category", "Kappa"], kappas),
    pair &&
      textTable([
        [`${coders[0]} \\ ${coders[1]}`, ...categories],
        ...pair.table.map((cells, row) => [categories[row]!, ...cells.map(String)]),
      ]),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function timedText(rows: readonly TimedRow[], { unitMs, toleranceMs }: Timing): string {
  const decimal = (value: number | null): string =>
    value === null ? "undefined" : formatDecimal(value, DIGITS);
  const table = textTable([
    ["Code", "Coders", "Time units", "Kappa", "Matched", "Unmatched", "Event agreement"],
    ...rows.map((row) => [
      row.code,
      `${row.first}, ${row.second}`,
      String(row.time_units),
      decimal(row.time_unit_kappa),
      String(row.matched),
      String(row.unmatched),
      decimal(row.event_agreement),
    ]),
  ]);
  const why = rows.some((row) => row.time_unit_kappa === null)
    ? "\n\nKappa is undefined where neither coder used the code, or both used it throughout."
    : "";
  return `Time units of ${unitMs} ms. Events match where their onsets are within ${toleranceMs} ms.\n\n${table}${why}`;
}

/** An undefined value has its reason after it. */
function estimates(header: string[], rows: readonly [string, Estimate][]): string {
  const lines = textTable([
    header,
    ...rows.map(([title, result]) => [title, formatEstimate(result, DIGITS)]),
  ]);
  return lines
    .split("\n")
    .map((line, index) => {
      const result = rows[index - 1]?.[1];
      return result?.kind === "undefined" ? `${line}  ${result.reason}` : line;
    })
    .join("\n");
}

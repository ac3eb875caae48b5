import { benjaminiHochberg } from "../../stats/benjamini-hochberg";
import { FEWEST_CLUSTERS } from "../../stats/bootstrap";
import { clusteredShares, type Effect } from "../../stats/clustered";
import { pOrNull } from "../../stats/t-tests";
import type { ChartMark } from "../../ui/chart";
import { percent } from "../../ui/wording";
import { type Case, FEWEST_CASES, type Outcome, type Sample } from "./cases";
import { type Cell, type FigureColumn, intervalColumns } from "./figure";

/** One outcome's share of some cases, ready for a chart and for a table. */
export interface ShareCell {
  mark: Omit<ChartMark<() => readonly Case[]>, "row" | "series">;
  /** Null with too few cases. */
  count: number | null;
  /** "17% (48 of 282)". */
  full: string;
  cells: Cell[];
}

export const ALPHA = 0.05;

export const SHARE_COLUMNS: FigureColumn[] = [
  ["Count", "count"],
  ["Of", "count"],
  ["Share", "share"],
  ...intervalColumns("share"),
];

export const P_COLUMNS: FigureColumn[] = [
  ["p", "p"],
  ["Adjusted p", "p"],
];

/** `group` names the cases in each mark's hint. */
export function shareCells<Each extends Case>(
  cases: readonly Each[],
  outcomes: readonly Outcome<Each>[],
  group = "",
): ShareCell[] {
  const shares = clusteredShares(
    cases,
    outcomes.map(({ of }) => of),
  );
  return outcomes.map((outcome, index) => {
    const { total, of, interval } = shares[index]!;
    const name = [group, outcome.name].filter(Boolean).join(", ");
    if (of < FEWEST_CASES) {
      const full = `too few (n = ${of})`;
      const behind = (): Each[] => cases.filter((each) => outcome.of(each) !== null);
      return {
        mark: { value: null, text: "too few", hint: `${name}: ${full}`, behind },
        count: null,
        full,
        cells: [null, of, "too few", null, null],
      };
    }
    const value = total / of;
    const text = value > 0 && value < 0.005 ? "<1%" : percent(value);
    const full = `${text} (${total.toLocaleString("en")} of ${of.toLocaleString("en")})`;
    const range = interval ? `, 95% CI ${percent(interval.low, 1)} to ${percent(interval.high, 1)}` : "";
    const behind = (): Each[] => cases.filter((each) => outcome.of(each) === 1);
    return {
      mark: { value, interval, text, hint: `${name}: ${full}${range}`, behind },
      count: total,
      full,
      cells: [total, of, value, interval?.low ?? null, interval?.high ?? null],
    };
  });
}

export function intervalNote(
  { person }: Sample<unknown>,
  marks: readonly Pick<ChartMark, "value" | "interval">[],
): string {
  const lacking = marks.some(({ value, interval }) => value !== null && !interval);
  const needs = lacking ? ` There is none for fewer than ${FEWEST_CLUSTERS} ${person}s.` : "";
  return `Intervals are 95%, by a bootstrap over ${person}s.${needs}`;
}

/** One family of tests, corrected together. */
export function adjustedP(effects: readonly Effect[]): Map<Effect, number | null> {
  const adjusted = benjaminiHochberg(effects.map(({ test }) => pOrNull(test)));
  return new Map(effects.map((effect, index) => [effect, adjusted[index] ?? null]));
}

export function star(adjusted: number | null | undefined): string {
  return (adjusted ?? 1) < ALPHA ? "*" : "";
}

export function correctionNote(adjusted: Iterable<number | null>): string {
  const made = [...adjusted].filter((p) => p !== null);
  if (made.length === 0) return "There is too little data for a test.";
  const family = made.length === 1 ? "" : ` after Benjamini-Hochberg correction of ${made.length} tests`;
  return `* marks p < ${ALPHA}${family}${made.some(star) ? "" : ": there is none"}.`;
}

import { median, sum } from "d3-array";
import { benjaminiHochberg } from "../../stats/benjamini-hochberg";
import { FEWEST_CLUSTERS } from "../../stats/bootstrap";
import { formatDecimal, formatInterval } from "../../stats/estimate";
import { pOrNull } from "../../stats/t-tests";
import { type Chains, confirmedP, permutationCount, permutedP, transitions } from "../../stats/transitions";
import { gapMs } from "../../study/analysis/chains";
import type { Dimension } from "../../study/records/scheme";
import { counted } from "../../ui/wording";
import { type CaseFigure, type Sample, sampleSize, type StateRun } from "./cases";
import type { Choices } from "./choices";
import { intervalColumns, missingFigure } from "./figure";
import { correctionNote, P_COLUMNS, star } from "./share-cells";

/** With fewer transitions a student, L is far from 0 by chance alone and L* rests on few students. */
const SHORT_BELOW = 20;

/** L or L* for each pair of states, with its test. */
export function likelihoodFigure(
  dimension: Dimension,
  students: readonly Chains[],
  steps: Sample<StateRun>,
  variant: Choices["variant"],
  onProgress?: (share: number) => void,
): CaseFigure {
  const title = `${dimension.name}: transitions against chance (${variant})`;
  const names = dimension.codes.map(({ name }) => name);
  const isL = variant === "L";
  const pairs = transitions(students, names.length).map((pair) => ({
    ...pair,
    ...(isL ? pair.L : pair.Lstar),
  }));
  if (pairs.every((pair) => pair.students < FEWEST_CLUSTERS))
    return missingFigure(
      title,
      `Too little data: ${variant} needs ${FEWEST_CLUSTERS} students who have left the same state.`,
    );
  // A pair that too few students have is not shown, so it is no part of the family either.
  const pValues = (isL ? permutedP : confirmedP)(students, names.length, onProgress).map((p, index) =>
    pairs[index]!.students < FEWEST_CLUSTERS ? null : p,
  );
  const adjusted = benjaminiHochberg(pValues);
  const entries = pairs.flatMap(({ prev, next, count, students: defined, mean, test }, index) => {
    if (!isL && prev === next) return [];
    const value = defined >= FEWEST_CLUSTERS ? mean : null;
    const interval = value !== null && test.kind === "value" ? { low: test.low, high: test.high } : null;
    const text = value === null ? "too few" : formatDecimal(value) + star(adjusted[index]);
    const range = interval ? `, 95% CI ${formatInterval(interval)}` : "";
    const hint = `${names[prev]} to ${names[next]}: ${variant} ${text}${range}, ${counted(defined, "student")}`;
    const behind = (): StateRun[] =>
      steps.cases.filter(({ states }) => states[0] === prev && states[1] === next);
    const tests = [pValues[index], adjusted[index], pOrNull(test)].map((p) =>
      value === null ? null : (p ?? null),
    );
    const cells = [
      names[prev]!,
      names[next]!,
      count,
      defined,
      value ?? text,
      interval?.low ?? null,
      interval?.high ?? null,
      ...tests,
    ];
    return { mark: { row: prev, series: next, value, interval, text, hint, behind }, row: { cells, behind } };
  });
  const method = isL
    ? `The p-values are from ${permutationCount(students, names.length).toLocaleString("en")} permutations within ` +
      "students. Chance puts L away from 0 in short chains, so go by the stars and not by the intervals. " +
      "The t-test's p is only for comparison with older papers."
    : "L* leaves out staying in a state. Each p is the larger of two: from a t-test against 0, and from permutations within students.";
  return {
    title,
    sample: sampleSize(steps),
    chart: {
      kind: "dots",
      rows: names.map((name) => `From ${name}`),
      series: names.map((name) => `to ${name}`),
      marks: entries.map(({ mark }) => mark),
      axis: `${variant} (0 is the base rate)`,
      scale: "linear",
      reference: 0,
    },
    columns: [
      ["From", "text"],
      ["To", "text"],
      ["Count", "count"],
      ["Students", "count"],
      [variant, "decimal"],
      ...intervalColumns("decimal"),
      ...P_COLUMNS,
      ["t-test p", "p"],
    ],
    rows: entries.map(({ row }) => row),
    notes: [
      ...chainNotes(students, steps),
      `Dots are means of students, with 95% t intervals. ${method}`,
      correctionNote(adjusted),
    ],
    isWide: true,
  };
}

function chainNotes(students: readonly Chains[], steps: Sample<StateRun>): string[] {
  const usual = median(students, (chains) => sum(chains, ({ length }) => length - 1)) ?? 0;
  const usualGapMs = median(steps.cases, ({ turns }) => gapMs(turns[0]!, turns[1]!));
  return [
    usual < SHORT_BELOW
      ? `The sequences are short: the median student has ${counted(usual, "transition")}, so real effects are easily missed.`
      : `The median student has ${counted(usual, "transition")}.`,
    usualGapMs === undefined
      ? "The lessons have no times, so the gap between observations is unknown."
      : `The two observations of a transition are a median of ${formatDecimal(usualGapMs / 60_000, 1)} minutes apart.`,
  ];
}

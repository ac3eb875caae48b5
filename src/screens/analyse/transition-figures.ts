import { commonPatterns, runsOf } from "../../stats/step-patterns";
import { type Chains, PERMUTATION_SEED } from "../../stats/transitions";
import { positionIn } from "../../study/agreement/coded-units";
import { chainsOf } from "../../study/analysis/chains";
import type { Dimension } from "../../study/records/scheme";
import { counted, percent } from "../../ui/wording";
import {
  type CaseFigure,
  FEWEST_CASES,
  type ObservedTurn,
  type Sample,
  splitBy,
  type StateRun,
} from "./cases";
import type { Choices } from "./choices";
import type { ClassroomView } from "./classroom-view";
import { likelihoodFigure } from "./likelihood-figure";
import { groupsFigure, sharesFigure } from "./share-figures";

interface Sequences {
  dimension: Dimension;
  students: Chains[];
  /** Every run of this many observations. */
  runs: (length: number) => Sample<StateRun>;
}

const LEAST_ARROW = 0.1;
const MOST_PATTERNS = 10;

export function transitionFigures(view: ClassroomView, onProgress?: (share: number) => void): CaseFigure[] {
  const { dimension, choices } = view;
  const position = positionIn(dimension.codes.map(({ id }) => id));
  const stateOf = (turn: ObservedTurn): number => position(turn.codes[dimension.id]) ?? -1;
  const longestGapMs = choices.longestGapMinutes && choices.longestGapMinutes * 60_000;
  const chains = chainsOf(view.lessons, (turn) => stateOf(turn) >= 0, longestGapMs);
  const students = chains.map((own) => own.map((chain) => chain.map(stateOf)));
  const runs = (length: number): Sample<StateRun> => {
    const cases: StateRun[] = [];
    for (const [student, own] of chains.entries()) {
      for (const [index, chain] of own.entries()) {
        const states = runsOf(students[student]![index]!, length);
        for (const [start, turns] of runsOf(chain, length).entries())
          cases.push({ cluster: turns[0]!.cluster, turns, states: states[start]! });
      }
    }
    return { cases, unit: length === 2 ? "transition" : "run", person: "student" };
  };
  const sequences = { dimension, students, runs };
  const steps = runs(2);
  const counts = countsFigure(dimension, steps);
  return [
    counts,
    diagramOf(dimension, counts),
    likelihoodFigure(dimension, students, steps, choices.variant, onProgress),
    patterns(sequences, 3, "three"),
    patterns(sequences, 4, "four"),
  ];
}

export function transitionSettings({ variant, longestGapMinutes }: Choices): string[] {
  const limit = longestGapMinutes
    ? `A gap of over ${counted(longestGapMinutes, "minute")} also ends one, where the lesson has times.`
    : "There is no limit on the gap between observations.";
  return [
    `A chain of observations never crosses a student, an observer, a lesson, a pause, a “?”, a missed turn or a dropped value. ${limit}`,
    variant === "L*"
      ? "Transitions were measured by L* (Matayoshi and Karumbaiah) for each student, " +
        "with that student's own base rates, and tested against 0 by a two-sided t-test across students and by " +
        "permutation within students, taking the larger p."
      : "Transitions were measured by D'Mello's L for each student, with that student's own base rates, " +
        `and tested by permuting each student's states (seed ${PERMUTATION_SEED}).`,
  ];
}

function countsFigure({ name, codes }: Dimension, sample: Sample<StateRun>): CaseFigure {
  const levels = codes.map((code) => code.name);
  const outcomes = levels.map((next, state) => ({
    name: next,
    of: ({ states }: StateRun) => Number(states[1] === state),
  }));
  const groups = splitBy(sample.cases, { levels, levelOf: ({ states }) => states[0]! });
  const everyState = levels.map(
    (level, state) => groups.find((group) => group.level === state) ?? { name: level, cases: [] },
  );
  const notes = ["Numbers are counts. The shade is the share of the row."];
  return groupsFigure(
    { title: `${name}: what follows what`, sample, outcomes, heading: "To", notes },
    "From",
    everyState,
    { asHeat: true, asCounts: true },
  );
}

function diagramOf({ name }: Dimension, counts: CaseFigure): CaseFigure {
  const title = `${name}: the common paths`;
  if (!counts.chart) return { ...counts, title };
  const marks = counts.chart.marks.flatMap((mark) => {
    if (mark.value === null || mark.behind().length < FEWEST_CASES) return [];
    if (mark.row === mark.series) return { ...mark, text: `stays ${percent(mark.value)}` };
    return mark.value >= LEAST_ARROW ? { ...mark, text: percent(mark.value) } : [];
  });
  const notes = [
    "An arrow is the share of a state's transitions that go there, " +
      `drawn from ${percent(LEAST_ARROW)} and ${FEWEST_CASES} transitions up. The table has the rest, with intervals.`,
    "A common state draws arrows by chance alone.",
  ];
  return { ...counts, title, notes, chart: { ...counts.chart, kind: "diagram", marks } };
}

function patterns({ dimension, students, runs }: Sequences, length: number, inWords: string): CaseFigure {
  const common = commonPatterns(students, length, MOST_PATTERNS);
  const spelled = (states: number[], field: "name" | "short"): string =>
    states.map((state) => dimension.codes[state]![field]).join(" → ");
  const outcomes = common.map(({ states }) => ({
    name: spelled(states, "name"),
    of: (run: StateRun) => Number(states.every((state, step) => run.states[step] === state)),
  }));
  const used = dimension.codes.filter((_, state) => common.some(({ states }) => states.includes(state)));
  const notes = [
    `${used.map(({ short, name }) => `${short}: ${name}`).join("; ")}.`,
    "The table has the count that each student's own rates would give by chance.",
  ];
  const figure = sharesFigure({
    title: `${dimension.name}: common ${inWords}-step patterns`,
    sample: runs(length),
    outcomes,
    heading: "Pattern",
    notes,
  });
  if (!figure.chart) return figure;
  return {
    ...figure,
    chart: { ...figure.chart, rows: common.map(({ states }) => spelled(states, "short")) },
    columns: [...figure.columns, ["Students", "count"], ["Count by chance", "decimal"]],
    rows: figure.rows.map((row, index) => ({
      ...row,
      cells: [...row.cells, common[index]!.students, common[index]!.expected],
    })),
  };
}

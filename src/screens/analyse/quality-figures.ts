import { groups, min, quantileSorted, range, tickStep } from "d3-array";
import { formatDecimal } from "../../stats/estimate";
import { runsOf } from "../../stats/step-patterns";
import { gapMs } from "../../study/analysis/chains";
import type { Observation } from "../../study/records/observation";
import { UNSURE } from "../../study/records/scheme";
import { capitalised, counted } from "../../ui/wording";
import {
  type CaseFigure,
  FEWEST_CASES,
  type ObservedTurn,
  type Outcome,
  type Run,
  sampleSize,
  splitBy,
} from "./cases";
import { type ClassroomView, codeOutcomes } from "./classroom-view";
import { missingFigure } from "./figure";
import { groupedFigure, groupsFigure } from "./share-figures";

/** Too soon to have read the name, found the student and judged them. */
export const FAST_TAP_MS = 1500;

const MISSED: [Observation["outcome"], string][] = [
  ["timed-out", "Timed out"],
  ["skipped", "Skipped"],
  ["absent", "Absent"],
  ["screen-off", "Screen off"],
];
/** A few very long values must not squeeze the rest into one column. */
const LAST_EDGE = 0.99;
/** 0.6 / 0.2 is a hair under 3. */
const ROUNDING = 1e-9;

export function qualityFigures(view: ClassroomView): CaseFigure[] {
  const { sample, lessons, dimensions, byObserver } = view;
  const students = groups(sample.cases, ({ participant }) => participant).map(([cluster, turns]) => ({
    cluster,
    turns,
  }));
  const revisits = lessons
    .flatMap((turns) => groups(turns.filter(isCoded), ({ participant }) => participant))
    .flatMap(([cluster, turns]) => runsOf(turns, 2).map((pair): Run => ({ cluster, turns: pair })));
  const gapMinutes = ({ turns: [before, after] }: Run): number | null => {
    const gap = gapMs(before!, after!);
    return gap === null ? null : gap / 60_000;
  };
  const turnRates: Outcome<ObservedTurn>[] = [
    ...dimensions.map(({ id, name }) => ({
      name: `“?” for ${name}`,
      of: ({ observation }: ObservedTurn) =>
        observation.codes[id] === undefined ? null : Number(observation.codes[id] === UNSURE),
    })),
    ...MISSED.map(([outcome, name]) => ({
      name,
      of: ({ observation }: ObservedTurn) => Number(observation.outcome === outcome),
    })),
    {
      name: "Implausibly fast",
      of: (turn) => (firstTapMs(turn) === null ? null : Number(firstTapMs(turn)! < FAST_TAP_MS)),
    },
  ];
  const rateNotes = [
    `“?” is a share of the codes given. Implausibly fast means a first tap within ${FAST_TAP_MS / 1000} s, ` +
      "of the turns that have tap times.",
  ];
  return [
    histogram(
      "Observations per student",
      students,
      ({ turns }) => turns.filter((turn) => turn.final?.observation === turn.observation).length,
      { axis: "Observations with final labels", unit: "student", isWhole: true },
    ),
    histogram("Time until a student is seen again", revisits, gapMinutes, {
      axis: "Minutes between a student's observations in a lesson",
      unit: "revisit",
    }),
    groupsFigure(
      {
        title: "“?”, timeouts and fast taps, by observer",
        sample: { ...sample, unit: "turn" },
        outcomes: turnRates,
        heading: "Kind of turn",
        notes: rateNotes,
      },
      "Observer",
      splitBy(sample.cases, byObserver),
    ),
    histogram(
      "Time to the first tap",
      sample.cases,
      (turn) => (firstTapMs(turn) === null ? null : firstTapMs(turn)! / 1000),
      { axis: "Seconds after the student came up", unit: "observation" },
    ),
    ...dimensions.map((dimension) => {
      const outcomes = codeOutcomes(dimension, ({ observation }) => observation.codes);
      const notes = [
        "Each observer's own codes. Observers who saw different lessons can differ for that reason alone.",
      ];
      return groupedFigure(
        { title: `${dimension.name} by observer`, sample, outcomes, heading: dimension.name, notes },
        byObserver,
      );
    }),
  ];
}

function isCoded({ observation }: ObservedTurn): boolean {
  return Object.keys(observation.codes).length > 0;
}

/** Null for an imported row, which has no tap times. */
function firstTapMs({ observation: { tapped, shown } }: ObservedTurn): number | null {
  return min(Object.values(tapped), ({ monotonicMs }) => monotonicMs - shown.monotonicMs) ?? null;
}

function histogram<Each extends ObservedTurn | Run>(
  title: string,
  all: readonly Each[],
  valueOf: (each: Each) => number | null,
  { axis, unit, isWhole = false }: { axis: string; unit: string; isWhole?: boolean },
): CaseFigure {
  const values = Array.from(Float64Array.from(all.flatMap((each) => valueOf(each) ?? [])).sort());
  if (values.length === 0 && all.length > 0)
    return missingFigure(title, "These lessons were imported without such times.");
  if (values.length < FEWEST_CASES)
    return missingFigure(title, `Too little data: ${counted(values.length, unit)}.`);
  const top = quantileSorted(values, LAST_EDGE)!;
  const width = Math.max(isWhole ? 1 : 0.1, tickStep(0, top, 14) || 0);
  const binOf = (value: number): number => Math.floor(value / width + ROUNDING);
  const last = binOf(top);
  const edge = (step: number): string => String(Number((step * width).toFixed(1)));
  const names = range(last + 1).map((step) => {
    if (step === last && binOf(values.at(-1)!) > last) return `${edge(step)}+`;
    return isWhole
      ? [...new Set([step * width, (step + 1) * width - 1])].join("–")
      : `${edge(step)}–${edge(step + 1)}`;
  });
  const levelOf = (each: Each): number | null => {
    const value = valueOf(each);
    return value === null ? null : Math.max(0, Math.min(last, binOf(value)));
  };
  const bins = splitBy(all, { levels: names, levelOf });
  const marks = bins.map(({ name, level, cases }) => ({
    row: level,
    series: 0,
    value: cases.length,
    text: "",
    hint: `${name}: ${counted(cases.length, unit)}`,
    behind: () => cases,
  }));
  const [least, lower, middle, upper, most] = [0, 0.25, 0.5, 0.75, 1].map((share) =>
    formatDecimal(quantileSorted(values, share)!, 1),
  );
  const heading = `${capitalised(unit)}s`;
  return {
    title,
    sample:
      unit === "student"
        ? `n = ${counted(values.length, unit)}.`
        : sampleSize({ cases: bins.flatMap(({ cases }) => cases), unit, person: "student" }),
    chart: { kind: "columns", rows: names, series: [], marks, axis: heading, rowAxis: axis, scale: "linear" },
    columns: [
      [axis, "text"],
      [heading, "count"],
    ],
    rows: marks.map(({ row, value, behind }) => ({ cells: [names[row]!, value], behind })),
    notes: [
      `Median ${middle}; the middle half lies from ${lower} to ${upper}, and all from ${least} to ${most}.`,
    ],
  };
}

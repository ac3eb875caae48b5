import { type Effect, type Measure, slopesWithin } from "../../stats/clustered";
import { formatDecimal, formatInterval } from "../../stats/estimate";
import { type Case, type CaseFigure, type Grouping, judged, sampleSize, splitBy, tooLittle } from "./cases";
import { missingFigure, pText } from "./figure";
import { adjustedP, correctionNote, intervalNote, SHARE_COLUMNS, shareCells, star } from "./share-cells";
import type { Shares } from "./share-figures";

export interface Trend<Each> extends Shares<Each> {
  /** Along the bottom. Its name says which way it runs. */
  steps: Omit<Grouping<Each>, "id">;
  /** What the slope is tested over, and the words for one unit of it. */
  slope: { x: Measure<Each>; per: string };
  /** Gives a line to each level. Without it, each outcome has one. */
  lines?: Grouping<Each> | null;
  axis: string;
}

const MOST_LINES = 8;

/** Shares over ordered steps, with a test of each line's slope within participants. */
export function trendFigure<Each extends Case>(trend: Trend<Each>): CaseFigure {
  const { title, outcomes, steps, slope, lines, notes = [] } = trend;
  const placed = trend.sample.cases.filter(
    (each) => steps.levelOf(each) !== null && lines?.levelOf(each) !== null,
  );
  const sample = judged({ ...trend.sample, cases: placed }, outcomes);
  const groups = lines ? splitBy(sample.cases, lines) : [{ name: "", cases: sample.cases }];
  if (groups.length > MOST_LINES)
    return missingFigure(
      title,
      `“${lines?.name}” has ${groups.length} values. Group by a column with up to ${MOST_LINES}.`,
    );

  const series = groups.flatMap((group) => outcomes.map(({ name }) => group.name || name));
  const entries = groups.flatMap(({ name, cases }, group) =>
    splitBy(cases, steps).flatMap((step) =>
      shareCells(step.cases, outcomes, [name, step.name].filter(Boolean).join(", ")).map(
        ({ mark, cells }, outcome) => {
          const line = group * outcomes.length + outcome;
          return {
            mark: { ...mark, row: step.level, series: line },
            row: { cells: [series[line]!, step.name, ...cells], behind: mark.behind },
          };
        },
      ),
    ),
  );
  const marks = entries.map(({ mark }) => mark);
  if (marks.every(({ value }) => value === null)) return missingFigure(title, tooLittle(sample));
  const effects = groups.flatMap(({ cases }) =>
    slopesWithin(
      cases,
      slope.x,
      outcomes.map(({ of }) => of),
    ),
  );
  const adjusted = adjustedP(effects);
  const slopes = effects.flatMap((effect, line) => slopeNote(series[line]!, effect, adjusted.get(effect)));
  return {
    title,
    sample: sampleSize(sample),
    chart: {
      kind: "lines",
      rows: steps.levels,
      series,
      marks,
      axis: trend.axis,
      rowAxis: steps.name,
      scale: "share",
    },
    columns: [[lines?.name ?? trend.heading, "text"], [steps.name, "text"], ...SHARE_COLUMNS],
    rows: entries.map(({ row }) => row),
    notes: [
      ...(slopes.length > 0
        ? [`Change within ${sample.person}s, in percentage points ${slope.per}. ${slopes.join(" ")}`]
        : []),
      ...notes,
      intervalNote(sample, marks),
      correctionNote(adjusted.values()),
    ],
    isWide: true,
  };
}

function slopeNote(name: string, { test }: Effect, adjusted: number | null | undefined): string[] {
  if (test.kind === "undefined") return [];
  const interval = formatInterval({ low: 100 * test.low, high: 100 * test.high }, 1);
  return [
    `${name}: ${formatDecimal(100 * test.value, 1)}${star(adjusted)} (${interval}; adjusted ${pText(adjusted ?? 1)}).`,
  ];
}

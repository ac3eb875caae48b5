import { max, range, tickStep } from "d3-array";
import { positionIn } from "../../study/agreement/coded-units";
import { counted } from "../../ui/wording";
import { type CaseFigure, judged, type ObservedTurn, sampleSize } from "./cases";
import { type ClassroomView, codeOutcomes } from "./classroom-view";
import { missingFigure } from "./figure";
import { trendFigure } from "./trend-figure";

const MINUTE_MS = 60_000;
const MINUTES = "Minutes since the lesson's first observation";
const STRIP_LIMITS = { students: 60, marks: 3000 };

export function timeFigures(
  view: ClassroomView,
  lesson: readonly ObservedTurn[],
  lessonName: string,
): CaseFigure[] {
  return [overLesson(view), stripChart(view, lesson, lessonName)];
}

function overLesson({ dimension, sample }: ClassroomView): CaseFigure {
  const title = `${dimension.name} by time in the lesson`;
  const outcomes = codeOutcomes(dimension);
  const { cases } = judged(sample, outcomes);
  const untimed = cases.filter(({ timeMs }) => timeMs === null).length;
  if (untimed > 0 && untimed === cases.length)
    return missingFigure(title, "These lessons were imported without times.");
  const minutesOf = ({ timeMs }: ObservedTurn): number | null =>
    timeMs === null ? null : timeMs / MINUTE_MS;
  const longest = max(cases, minutesOf) ?? 0;
  const width = Math.max(1, tickStep(0, longest, 8) || 1);
  const over = (minutes: number) => (turn: ObservedTurn) =>
    turn.timeMs === null ? null : minutesOf(turn)! / minutes;
  return trendFigure({
    title,
    sample,
    outcomes,
    heading: dimension.name,
    axis: "Share of observations",
    steps: {
      name: MINUTES,
      levels: range(Math.floor(longest / width) + 1).map(
        (step) => `${step * width} to ${(step + 1) * width}`,
      ),
      levelOf: (turn) => (turn.timeMs === null ? null : Math.floor(over(width)(turn)!)),
    },
    slope: { x: over(10), per: "per 10 minutes" },
    notes: untimed > 0 ? [`Left out: ${counted(untimed, "observation")} imported without times.`] : [],
  });
}

function stripChart(
  { dimension, sample, studyCode }: ClassroomView,
  turns: readonly ObservedTurn[],
  lessonName: string,
): CaseFigure {
  const title = `${dimension.name} of each student through one lesson`;
  const position = positionIn(dimension.codes.map(({ id }) => id));
  const coded = turns.flatMap((turn) => {
    const series = position(turn.final?.codes[dimension.id]);
    return series === null ? [] : { turn, series };
  });
  if (coded.length === 0) return missingFigure(title, "This lesson has no final codes in this dimension.");
  const students = [...new Set(turns.map(({ participant }) => participant))].slice(0, STRIP_LIMITS.students);
  const rowOf = positionIn(students);
  const isTimed = turns[0]!.timeMs !== null;
  const axis = isTimed ? MINUTES : "Number of the observation (imported without times)";
  const entries = coded.map(({ turn, series }) => ({
    turn,
    series,
    row: rowOf(turn.participant) ?? -1,
    value: turn.timeMs === null ? turn.observation.number : turn.timeMs / MINUTE_MS,
    student: studyCode(turn.participant),
    code: dimension.codes[series]!.name,
    behind: () => [turn],
  }));
  const marks = entries
    .filter(({ row }) => row >= 0)
    .slice(0, STRIP_LIMITS.marks)
    .map(({ row, series, value, student, code, behind }) => ({
      row,
      series,
      value,
      text: "",
      hint: `${student}: ${code}`,
      behind,
    }));
  return {
    title,
    sample: `${lessonName}. ${sampleSize({ ...sample, cases: coded.map(({ turn }) => turn) })}`,
    chart: {
      kind: "strip",
      rows: students.map(studyCode),
      series: dimension.codes.map(({ name }) => name),
      marks,
      axis,
      scale: "linear",
    },
    columns: [
      ["Student", "text"],
      [axis, isTimed ? "decimal" : "count"],
      [dimension.name, "text"],
    ],
    rows: entries.map(({ student, value, code, behind }) => ({ cells: [student, value, code], behind })),
    notes: [
      "Each mark is one observation. A gap is a “?”, a missed turn or a dropped value.",
      ...(marks.length < entries.length
        ? [`The chart has the first ${counted(marks.length, "observation")}, and the table has them all.`]
        : []),
    ],
    isWide: true,
  };
}

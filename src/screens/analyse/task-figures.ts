import { mean } from "d3-array";
import { formatDecimal, formatInterval } from "../../stats/estimate";
import { pearson } from "../../stats/pearson";
import {
  type CaseFigure,
  type CodedTrial,
  FEWEST_CASES,
  type Grouping,
  judged,
  type Outcome,
  splitBy,
} from "./cases";
import { pText } from "./figure";
import { comparing, type Group, groupedFigure, groupsFigure } from "./share-figures";
import { trendFigure } from "./trend-figure";
import { needing, type VideoView } from "./video-view";

export function taskFigures(view: VideoView): CaseFigure[] {
  const { sample, uncertain, grouping, codebook } = view;
  const label = codebook.label.name;
  const trend = (
    title: string,
    steps: Grouping<CodedTrial>,
    name: string,
    per: string,
    notes: string[] = [],
  ): CaseFigure =>
    trendFigure({
      title,
      sample,
      outcomes: [uncertain],
      heading: "Label",
      axis: `Share of trials labelled ${uncertain.name.toLowerCase()}`,
      steps: { ...steps, name },
      slope: { x: steps.levelOf, per },
      lines: grouping?.id === steps.id ? null : grouping,
      notes,
    });
  return [
    needing(view, "difficulty", `${label} by difficulty`, (difficulty, title) => {
      const notes = correlationNote(
        view,
        difficulty,
        "the rank of difficulty, where higher is harder",
        difficulty.levelOf,
      );
      return trend(title, difficulty, "Difficulty, from easiest to hardest", "per step of difficulty", notes);
    }),
    needing(view, "order", `${label} by trial order`, (order, title) =>
      trend(title, order, "Trial, from first to last", "per trial"),
    ),
    needing(view, "correctness", `${label} in correct and incorrect trials`, (correctness, title) =>
      byCorrectness(view, correctness, title),
    ),
  ];
}

export function groupFigures(view: VideoView): CaseFigure[] {
  const { sample, levels, cues, codebook, grouping, roles } = view;
  const subjects = [
    { name: codebook.label.name, shares: { sample, outcomes: levels, heading: "Label" } },
    { name: "Cues", shares: { sample, outcomes: cues, heading: "Cue" } },
  ];
  const isShown = [roles.age, roles.gender].some((role) => role && role.id === grouping?.id);
  return [
    ...subjects.flatMap(({ name, shares }) =>
      (["gender", "age"] as const).map((role) =>
        needing(view, role, `${name} by ${role}`, (by, title) => groupedFigure({ ...shares, title }, by)),
      ),
    ),
    ...(grouping && !isShown
      ? subjects.map(({ name, shares }) => ({
          ...groupedFigure({ ...shares, title: `${name} by ${grouping.name}` }, grouping),
          isWide: true,
        }))
      : []),
  ];
}

/** A row for all trials and one for each group, with a bar for correct and one for incorrect trials. */
function byCorrectness(view: VideoView, correctness: Grouping<CodedTrial>, title: string): CaseFigure {
  const { uncertain, grouping, roles } = view;
  const sample = judged(
    { ...view.sample, cases: view.sample.cases.filter((row) => correctness.levelOf(row) !== null) },
    [uncertain],
  );
  const within = grouping && grouping.id !== correctness.id ? splitBy(sample.cases, grouping) : [];
  const outcomes = [
    { name: "All trials", of: uncertain.of },
    ...within.map(({ name, level }): Outcome<CodedTrial> => ({
      name,
      of: (row) => (grouping!.levelOf(row) === level ? uncertain.of(row) : null),
    })),
  ];
  const isCorrect = (row: CodedTrial): number =>
    Number(correctness.levels[correctness.levelOf(row)!] === "Correct");
  const sides = splitBy(sample.cases, correctness);
  const groups = sides.map((side, index): Group<CodedTrial> =>
    index === 1
      ? {
          ...side,
          comparison: {
            against: "Correct",
            effects: comparing({ sample, outcomes })((row) => 1 - isCorrect(row)),
          },
        }
      : side,
  );
  const points = roles.order ?? roles.difficulty;
  const notes = [
    `Bars are the share labelled ${uncertain.name.toLowerCase()}.`,
    ...(points ? correlationNote({ ...view, sample }, points, "the share correct", isCorrect) : []),
  ];
  return {
    ...groupsFigure(
      { title, sample, outcomes, heading: grouping?.name ?? "Trials", notes },
      "Answer",
      groups,
    ),
    isWide: true,
  };
}

/** Pearson's r as the uncertainty paper has it: over averages, a point for each step in each group. */
function correlationNote(
  { sample, uncertain, grouping }: VideoView,
  steps: Grouping<CodedTrial>,
  against: string,
  x: (row: CodedTrial) => number | null,
): string[] {
  const { cases } = judged(sample, [uncertain]);
  const lines = grouping && grouping.id !== steps.id ? grouping : null;
  const points = (lines ? splitBy(cases, lines) : [{ cases }])
    .flatMap((group) => splitBy(group.cases, steps))
    .filter((point) => point.cases.length >= FEWEST_CASES);
  const r = pearson(
    points.map((point) => mean(point.cases, x)!),
    points.map((point) => mean(point.cases, uncertain.of)!),
  );
  if (r.kind === "undefined") return [];
  const unit = `each value of “${steps.name}”${lines ? ` in each of “${lines.name}”` : ""}`;
  return [
    `Over ${points.length} averages, one for ${unit}, the share correlates with ${against}: ` +
      `r(${r.df}) = ${formatDecimal(r.value)} (${formatInterval(r)}; ${pText(r.p)}). ` +
      "The averages share participants, so this p is only for comparison.",
  ];
}

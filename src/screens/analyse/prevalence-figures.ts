import { group, groups, sum } from "d3-array";
import { FEWEST_CLUSTERS } from "../../stats/bootstrap";
import { differences } from "../../stats/clustered";
import { chiSquare } from "../../stats/contingency";
import { formatDecimal } from "../../stats/estimate";
import { meanOf, oneSampleT } from "../../stats/t-tests";
import { positionIn } from "../../study/agreement/coded-units";
import { naturalOrder } from "../../study/natural-order";
import type { Dimension } from "../../study/records/scheme";
import { counted, percent } from "../../ui/wording";
import { type CaseFigure, FEWEST_CASES, judged, type ObservedTurn, sampleSize, splitBy } from "./cases";
import { type ClassroomView, codeOutcomes } from "./classroom-view";
import { type FigureColumn, missingFigure, pText } from "./figure";
import { type Compare, groupedFigure, type Shares, sharesFigure } from "./share-figures";

type Prevalence = Omit<Shares<ObservedTurn>, "title">;

/** Students' shares are drawn in steps of a twentieth. */
const STEPS = 20;
const FEWEST_CLASSES = 2;

export function prevalenceFigures(view: ClassroomView): CaseFigure[] {
  const { dimension, byClass, byCondition } = view;
  const outcomes = codeOutcomes(dimension);
  const shares = { sample: judged(view.sample, outcomes), outcomes, heading: dimension.name };
  const by = (name: string): Shares<ObservedTurn> => ({ ...shares, title: `${dimension.name} by ${name}` });
  const classesNote = "Conditions belong to whole classes, so the test is on classes and needs two in each.";
  return [
    sharesFigure({ ...shares, title: `${dimension.name}, all observations` }),
    perStudent(view, shares),
    groupedFigure(by("class"), byClass),
    byCondition.levels.length === 0
      ? missingFigure(
          by("condition").title,
          "No class has a condition. A lead can give them one under “Conditions”.",
        )
      : groupedFigure({ ...by("condition"), notes: [classesNote] }, byCondition, {
          compare: comparingClasses(shares),
        }),
    ...view.byAttribute.map((grouping) => groupedFigure(by(grouping.name), grouping)),
    ...view.dimensions.filter((other) => other !== dimension).map((other) => against(view, other)),
  ];
}

function comparingClasses({ sample, outcomes }: Prevalence): Compare<ObservedTurn> {
  const turns = sample.cases.map((turn) => ({ turn, cluster: turn.lesson.classId }));
  const measures = outcomes.map(
    ({ of }) =>
      ({ turn }: (typeof turns)[number]) =>
        of(turn),
  );
  return (isIn) => differences(turns, ({ turn }) => isIn(turn), measures, FEWEST_CLASSES);
}

function perStudent({ dimension, studyCode }: ClassroomView, { sample, outcomes }: Prevalence): CaseFigure {
  const title = `${dimension.name}, student by student`;
  const all = groups(sample.cases, ({ participant }) => participant);
  const students = all
    .filter(([, turns]) => turns.length >= FEWEST_CASES)
    .map(([id, turns]) => ({
      code: studyCode(id),
      turns,
      shares: outcomes.map(({ of }) => sum(turns, of) / turns.length),
    }))
    .sort((a, b) => naturalOrder(a.code, b.code));
  if (students.length === 0)
    return missingFigure(title, `Too little data: no student has ${FEWEST_CASES} observations yet.`);

  const means = outcomes.map((_, row) => {
    const shares = students.map((student) => student.shares[row]!);
    const test = oneSampleT(shares);
    const isKnown = test.kind === "value" && students.length >= FEWEST_CLUSTERS;
    return {
      value: meanOf(shares),
      interval: isKnown ? { low: Math.max(0, test.low), high: Math.min(1, test.high) } : null,
    };
  });
  const marks = outcomes.flatMap(({ name, of }, row) => {
    const having = (some: typeof students) => () =>
      some.flatMap(({ turns }) => turns).filter((turn) => of(turn) === 1);
    const bubbles = [...group(students, ({ shares }) => Math.round(shares[row]! * STEPS) / STEPS)].map(
      ([value, some]) => {
        const hint = `${name}: ${counted(some.length, "student")} at about ${percent(value)}`;
        return {
          row,
          series: 0,
          value,
          size: some.length,
          text: "",
          hint,
          behind: () => some.flatMap(({ turns }) => turns),
        };
      },
    );
    const mean = means[row]!;
    return [
      ...bubbles,
      {
        ...mean,
        row,
        series: 0,
        text: "",
        hint: `${name}: mean of students ${percent(mean.value, 1)}`,
        behind: having(students),
      },
    ];
  });
  const summary = (name: string, valueOf: (mean: (typeof means)[number]) => number | undefined) => ({
    cells: [name, null, ...means.map((mean) => valueOf(mean) ?? null)],
    behind: null,
  });
  const tooFew = all.length - students.length;
  return {
    title,
    sample: sampleSize({ ...sample, cases: students.flatMap(({ turns }) => turns) }),
    chart: {
      kind: "bubbles",
      rows: outcomes.map(({ name }) => name),
      series: [],
      marks,
      axis: "Share of the student's observations",
      scale: "share",
    },
    columns: [
      ["Student", "text"],
      ["Observations", "count"],
      ...outcomes.map(({ name }): FigureColumn => [name, "share"]),
    ],
    rows: [
      summary("Mean of students", ({ value }) => value),
      summary("95% CI low", ({ interval }) => interval?.low),
      summary("95% CI high", ({ interval }) => interval?.high),
      ...students.map(({ code, turns, shares }) => ({
        cells: [code, turns.length, ...shares],
        behind: () => turns,
      })),
    ],
    notes: [
      "A bubble's area is the number of students at that share. The diamond is their mean, with its 95% t interval.",
      ...(tooFew > 0
        ? [`Left out: ${counted(tooFew, "student")} with fewer than ${FEWEST_CASES} observations.`]
        : []),
    ],
  };
}

function against({ dimension, sample }: ClassroomView, other: Dimension): CaseFigure {
  const position = positionIn(dimension.codes.map(({ id }) => id));
  const grouping = {
    ...dimension,
    levels: dimension.codes.map(({ name }) => name),
    levelOf: (turn: ObservedTurn) => position(turn.codes[dimension.id]),
  };
  const outcomes = codeOutcomes(other);
  const counts = splitBy(judged(sample, outcomes).cases, grouping).map(({ cases }) =>
    outcomes.map(({ of }) => sum(cases, of)),
  );
  const test = chiSquare(
    counts.map((row) => row.filter((_, column) => counts.some((each) => each[column]! > 0))),
  );
  const pooled =
    test.kind === "value"
      ? [
          "For comparison with papers that take observations as independent: " +
            `chi-square(${test.df}) = ${formatDecimal(test.value, 1)}, ${pText(test.p)}.`,
        ]
      : [];
  const notes = ["Each row adds up to 100%.", ...pooled];
  return groupedFigure(
    { title: `${dimension.name} against ${other.name}`, sample, outcomes, heading: other.name, notes },
    grouping,
    { asHeat: true },
  );
}

import { differences, type Effect } from "../../stats/clustered";
import {
  type Case,
  type CaseFigure,
  type Grouping,
  judged,
  type Outcome,
  type Sample,
  sampleSize,
  splitBy,
  tooLittle,
} from "./cases";
import { type Cell, type FigureColumn, intervalColumns, missingFigure } from "./figure";
import {
  adjustedP,
  correctionNote,
  intervalNote,
  P_COLUMNS,
  SHARE_COLUMNS,
  shareCells,
  star,
} from "./share-cells";

export interface Shares<Each> {
  title: string;
  sample: Sample<Each>;
  outcomes: readonly Outcome<Each>[];
  /** What the outcomes are, such as "Cue". */
  heading: string;
  notes?: string[];
}

export interface Group<Each> {
  name: string;
  cases: readonly Each[];
  /** An effect for each outcome. */
  comparison?: { against: string; effects: Effect[] };
}

/** Compares the cases where `isIn` is 1 with those where it is 0, on each outcome. */
export type Compare<Each> = (isIn: (each: Each) => number | null) => Effect[];

const MOST_BARS = 4;
const MOST_COMPARED = 12;
const MOST_GROUPS = 100;

const COMPARISON_COLUMNS: FigureColumn[] = [
  ["Against", "text"],
  ["Difference", "share"],
  ...intervalColumns("share").map(([header, format]): FigureColumn => [`Difference, ${header}`, format]),
  ["Test", "text"],
  ...P_COLUMNS,
];

/** A bar for each outcome. */
export function sharesFigure<Each extends Case>({
  title,
  heading,
  outcomes,
  notes = [],
  ...source
}: Shares<Each>): CaseFigure {
  const sample = judged(source.sample, outcomes);
  const shares = shareCells(sample.cases, outcomes);
  if (shares.every(({ count }) => count === null)) return missingFigure(title, tooLittle(sample));
  const marks = shares.map(({ mark, full }, row) => ({ ...mark, row, series: 0, text: full }));
  return {
    title,
    sample: sampleSize(sample),
    chart: {
      kind: "bars",
      rows: outcomes.map(({ name }) => name),
      series: [],
      marks,
      axis: `Share of ${sample.unit}s`,
      scale: "share",
    },
    columns: [[heading, "text"], ...SHARE_COLUMNS],
    rows: shares.map(({ cells, mark }, row) => ({
      cells: [outcomes[row]!.name, ...cells],
      behind: mark.behind,
    })),
    notes: [...notes, intervalNote(sample, marks)],
  };
}

/** Each outcome in each level of a column. Two levels are compared with each other, and more with the rest. */
export function groupedFigure<Each extends Case>(
  shares: Shares<Each>,
  grouping: Grouping<Each>,
  { asHeat = false, compare = comparing(shares) }: { asHeat?: boolean; compare?: Compare<Each> } = {},
): CaseFigure {
  const cases = judged(shares.sample, shares.outcomes).cases.filter(
    (each) => grouping.levelOf(each) !== null,
  );
  const all = splitBy(cases, grouping);
  const groups = all.slice(0, MOST_GROUPS).map(({ level, ...group }, index): Group<Each> => {
    const isPair = all.length === 2;
    if (all.length < 2 || all.length > MOST_COMPARED || (isPair && index === 1)) return group;
    const effects = compare((each) => {
      const own = grouping.levelOf(each);
      return own === null ? null : Number(own === level);
    });
    return { ...group, comparison: { against: isPair ? all[1]!.name : "the rest", effects } };
  });
  const notes = [
    ...(shares.notes ?? []),
    ...(all.length > MOST_GROUPS ? [`These are the first ${MOST_GROUPS} of ${all.length} groups.`] : []),
    ...(all.length > MOST_COMPARED ? [`More than ${MOST_COMPARED} groups are not tested.`] : []),
  ];
  return groupsFigure({ ...shares, notes, sample: { ...shares.sample, cases } }, grouping.name, groups, {
    asHeat,
  });
}

export function comparing<Each extends Case>({
  sample,
  outcomes,
}: Pick<Shares<Each>, "sample" | "outcomes">): Compare<Each> {
  return (isIn) =>
    differences(
      sample.cases,
      isIn,
      outcomes.map(({ of }) => of),
    );
}

/** Each outcome in each of some groups, which may overlap. `asCounts` writes counts on a heat map of shares. */
export function groupsFigure<Each extends Case>(
  { title, sample, heading, outcomes, notes = [] }: Shares<Each>,
  groupHeading: string,
  groups: readonly Group<Each>[],
  { asHeat = false, asCounts = false } = {},
): CaseFigure {
  const adjusted = adjustedP(groups.flatMap(({ comparison }) => comparison?.effects ?? []));
  const isHeat = asHeat || groups.length > MOST_BARS;
  const entries = groups.flatMap(({ name, cases, comparison }, group) =>
    shareCells(cases, outcomes, name).map(({ mark, cells, count }, outcome) => {
      const effect = comparison?.effects[outcome];
      const p = effect && adjusted.get(effect);
      const text =
        count === null
          ? isHeat
            ? "–"
            : mark.text
          : asCounts
            ? count.toLocaleString("en")
            : mark.text + star(p);
      const place = isHeat ? { row: group, series: outcome } : { row: outcome, series: group };
      const compared =
        effect && count !== null
          ? [comparison.against, ...effectCells(effect), p ?? null]
          : COMPARISON_COLUMNS.map(() => null);
      return {
        mark: { ...mark, ...place, text },
        row: {
          cells: [name, outcomes[outcome]!.name, ...cells, ...(adjusted.size > 0 ? compared : [])],
          behind: mark.behind,
        },
      };
    }),
  );
  const marks = entries.map(({ mark }) => mark);
  if (marks.every(({ value }) => value === null)) return missingFigure(title, tooLittle(sample));
  const [groupNames, outcomeNames] = [groups.map(({ name }) => name), outcomes.map(({ name }) => name)];
  const layout = isHeat
    ? ({
        kind: "heat",
        rows: groupNames,
        series: outcomeNames,
        axis: heading,
        rowAxis: groupHeading,
      } as const)
    : ({ kind: "bars", rows: outcomeNames, series: groupNames, axis: `Share of ${sample.unit}s` } as const);
  return {
    title,
    sample: sampleSize(sample),
    chart: { ...layout, marks, scale: "share" },
    columns: [
      [groupHeading, "text"],
      [heading, "text"],
      ...SHARE_COLUMNS,
      ...(adjusted.size > 0 ? COMPARISON_COLUMNS : []),
    ],
    rows: entries.map(({ row }) => row),
    notes: [
      ...notes,
      intervalNote(sample, marks) + (isHeat ? " They are in the table." : ""),
      ...(isHeat && marks.some(({ value }) => value === null) ? ["A dash means too little data."] : []),
      ...([...adjusted.values()].some((p) => p !== null) ? [comparisonNote(groups)] : []),
      ...(adjusted.size > 0 ? [correctionNote(adjusted.values())] : []),
    ],
    isWide: isHeat && (!asCounts || outcomes.length > 6),
  };
}

function effectCells({ test, design, clusters }: Effect): Cell[] {
  if (test.kind === "undefined") return [null, null, null, test.reason, null];
  return [
    test.value,
    test.low,
    test.high,
    `${design === "within" ? "Within participants" : "Welch"}, n = ${clusters}`,
    test.p,
  ];
}

function comparisonNote(groups: readonly Group<Case>[]): string {
  const compared = groups.flatMap(({ name, comparison }) =>
    comparison
      ? `“${name}” against ${comparison.against === "the rest" ? "the rest" : `“${comparison.against}”`}`
      : [],
  );
  return compared.length > 2
    ? "Each group is tested against the rest."
    : `Tested: ${compared.join(", and ")}.`;
}

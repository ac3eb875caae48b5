import { oddsRatios } from "../../stats/clustered";
import { fisherExact } from "../../stats/contingency";
import { formatDecimal, formatInterval, valueOrNull } from "../../stats/estimate";
import { pOrNull } from "../../stats/t-tests";
import {
  type CaseFigure,
  type CodedTrial,
  FEWEST_CASES,
  judged,
  sampleSize,
  splitBy,
  tooLittle,
} from "./cases";
import { type FigureColumn, intervalColumns, missingFigure } from "./figure";
import { adjustedP, correctionNote, P_COLUMNS, shareCells, star } from "./share-cells";
import { comparing, type Group, groupsFigure, sharesFigure } from "./share-figures";
import type { VideoView } from "./video-view";

const MOST_GENDERS = 4;

export function cueFigures(view: VideoView): CaseFigure[] {
  const { sample, levels, cues, codebook } = view;
  const groups = kindsOfTrial(view);
  const shares = { sample: judged(sample, cues), outcomes: cues, heading: "Cue" };
  const kinds = groups.map(({ name }) => name.toLowerCase());
  const title = `Cues in ${new Intl.ListFormat("en-GB").format(kinds)} trials`;
  return [
    sharesFigure({ title: `${codebook.label.name} labels`, sample, outcomes: levels, heading: "Label" }),
    oddsFigure(view),
    groupsFigure({ ...shares, title }, "Trials", groups),
    cueTable(view, groups),
  ].map((figure) => ({ ...figure, isWide: true }));
}

/** All, uncertain, hard and easy, as in the uncertainty paper's Figure 5. */
function kindsOfTrial({ sample, cues, uncertain, roles: { difficulty } }: VideoView): Group<CodedTrial>[] {
  const compare = comparing({ sample, outcomes: cues });
  const where = (test: (row: CodedTrial) => number | null, side: number): CodedTrial[] =>
    sample.cases.filter((row) => test(row) === side);
  const groups = [
    { name: "All", cases: sample.cases },
    {
      name: uncertain.name,
      cases: where(uncertain.of, 1),
      comparison: { against: "the rest", effects: compare(uncertain.of) },
    },
  ];
  if (!difficulty) return groups;
  const { levelOf, hardFrom = 0, easyUpTo = 0 } = difficulty;
  const isHard = (row: CodedTrial): number | null => {
    const level = levelOf(row);
    return level === null ? null : level >= hardFrom ? 1 : level <= easyUpTo ? 0 : null;
  };
  return [
    ...groups,
    { name: "Hard", cases: where(isHard, 1), comparison: { against: "Easy", effects: compare(isHard) } },
    { name: "Easy", cases: where(isHard, 0) },
  ];
}

/** The paper's Table 5, with every cue and every denominator. */
function cueTable(
  { sample, cues, roles: { gender } }: VideoView,
  kinds: readonly Group<CodedTrial>[],
): CaseFigure {
  const title = "Each cue's rate, by kind of trial";
  if (sample.cases.length < FEWEST_CASES) return missingFigure(title, tooLittle(sample));
  const genders = gender ? splitBy(sample.cases, gender) : [];
  const groups = [...kinds, ...genders.slice(0, MOST_GENDERS)];
  const shares = groups.map(({ cases }) => shareCells(cases, cues));
  return {
    title,
    sample: sampleSize(judged(sample, cues)),
    chart: null,
    columns: ["Cue", ...groups.map(({ name }) => name)].map((header): FigureColumn => [header, "text"]),
    rows: cues.map(({ name }, cue) => ({
      cells: [name, ...shares.map((group) => group[cue]!.full)],
      behind: shares[0]![cue]!.mark.behind,
    })),
    notes: [
      "Each cell counts the trials in which the cue could be judged. The figures of cues have the intervals and tests.",
    ],
  };
}

function oddsFigure({ sample: all, cues, uncertain }: VideoView): CaseFigure {
  const level = uncertain.name.toLowerCase();
  const title = `Which cues go with ${level} trials`;
  const sample = judged(all, [uncertain]);
  const effects = oddsRatios(
    sample.cases,
    uncertain.of,
    cues.map(({ of }) => of),
  );
  if (effects.every(({ test }) => test.kind === "undefined"))
    return missingFigure(
      title,
      `Too little data: an odds ratio needs five participants who each have ${level} trials and others, with and without the cue.`,
    );
  const adjusted = adjustedP(effects);
  const entries = cues
    .map(({ name, of }, cue) => {
      const effect = effects[cue]!;
      const { test, clusters } = effect;
      const where = (present: number, isUncertain: number): CodedTrial[] =>
        sample.cases.filter((row) => of(row) === present && uncertain.of(row) === isUncertain);
      const counts = [1, 0].map((present) => [1, 0].map((isUncertain) => where(present, isUncertain).length));
      const pooled = fisherExact(counts);
      const interval = test.kind === "value" ? { low: test.low, high: test.high } : null;
      const text =
        test.kind === "value"
          ? `${formatDecimal(test.value, 1)}${star(adjusted.get(effect))} (${formatInterval(test, 1)})`
          : "no estimate";
      const hint = `${name}: ${test.kind === "value" ? `odds ratio ${text}` : test.reason}`;
      const behind = (): CodedTrial[] => where(1, 1);
      const value = valueOrNull(test);
      const tests = [pOrNull(test), adjusted.get(effect) ?? null, valueOrNull(pooled.oddsRatio), pooled.p];
      const cells = [
        name,
        clusters,
        test.kind === "value" ? value : test.reason,
        interval?.low ?? null,
        interval?.high ?? null,
        ...tests,
      ];
      return { name, mark: { series: 0, value, interval, text, hint, behind }, row: { cells, behind } };
    })
    .sort((a, b) => (b.mark.value ?? 0) - (a.mark.value ?? 0));
  return {
    title,
    sample: sampleSize(sample),
    chart: {
      kind: "dots",
      rows: entries.map(({ name }) => name),
      series: [],
      marks: entries.map(({ mark }, row) => ({ ...mark, row })),
      axis: "Odds ratio (log scale)",
      scale: "log",
      reference: 1,
    },
    columns: [
      ["Cue", "text"],
      ["Participants", "count"],
      ["Odds ratio", "decimal"],
      ...intervalColumns("decimal"),
      ...P_COLUMNS,
      ["Pooled odds ratio", "decimal"],
      ["Fisher's p", "p"],
    ],
    rows: entries.map(({ row }) => row),
    notes: [
      `Above 1, a participant shows the cue more in their ${level} trials than in their others (Mantel-Haenszel). ` +
        "Intervals are 95%, by a bootstrap over participants.",
      correctionNote(adjusted.values()),
      "The table's pooled ratio and Fisher's p take trials as independent, and are only for comparison.",
    ],
  };
}

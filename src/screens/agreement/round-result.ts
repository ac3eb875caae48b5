import { group, median } from "d3-array";
import { cohenKappa, type KappaDetail } from "../../stats/cohen-kappa";
import { type ConfusionTable, confusionTable, margins } from "../../stats/confusion-table";
import { meetsCriterion } from "../../stats/criterion";
import type { Estimate } from "../../stats/estimate";
import { type Item, schemeItems } from "../../study/agreement/items";
import { consentGaps } from "../../study/agreement/left-out";
import type { ClassroomRecords } from "../../study/agreement/observation-cases";
import { matchObservations, type Sighting } from "../../study/agreement/pairing";
import { compareObservers, type Comparison, type Mismatch, type Round } from "../../study/agreement/rounds";
import { knownTime } from "../../study/classroom/lesson-time";
import { codeIn } from "../../study/classroom/observation-edit";
import { bodies } from "../../study/record-kind";
import type { AgreementSettings } from "../../study/records/agreement-settings";
import type { Observation } from "../../study/records/observation";
import { type Scheme, UNSURE } from "../../study/records/scheme";

export type RoundVerdict = "meets" | "below" | "too-few" | "undefined" | "practice";

export interface Figure {
  pairs: number;
  agreeing: number;
  kappa: Estimate<KappaDetail>;
}

export interface DimensionResult {
  name: string;
  /** The figure that the settings choose, and the one with `?` treated the other way. */
  judged: Figure;
  other: Figure;
  /** Matched rows in which only one observer coded this dimension. */
  halfCoded: number;
  verdict: RoundVerdict;
  /** Over every code used, `?` included. */
  categories: string[];
  table: ConfusionTable;
}

interface Listed {
  number: number;
  participant: string;
  time: string | null;
}

export interface PairResult {
  coders: [string, string];
  verdict: RoundVerdict;
  matched: number;
  /** Pairs whose numbers differ, because a count slipped or the lessons were not paired. */
  renumbered: number;
  /** The usual time between the two looks of a pair. */
  apartMs: number;
  dimensions: DimensionResult[];
  disagreements: (Listed & { dimension: string; codes: [string, string]; notes: string })[];
  unmatched: (Listed & { coder: string; reason: Mismatch })[];
}

export interface RoundResult extends Round {
  /** The viewer is still coding it, so it holds no codes. */
  isHidden: boolean;
  /** Rows left out for want of consent, or because their record is in conflict. */
  leftOut: number;
  pairs: PairResult[];
}

export interface RoundSources extends Pick<ClassroomRecords, "participants" | "observations"> {
  schemes: readonly Scheme[];
  settings: AgreementSettings;
}

/** Every pair of observers in each round, judged on their original codes. */
export function judgeRounds(rounds: readonly Round[], sources: RoundSources, viewer: string): RoundResult[] {
  const consentGap = consentGaps(sources.participants);
  const byLesson = group(sources.observations, ({ body }) => body.lesson);
  const { matchWithinMs } = sources.settings;
  return rounds.map((round) => {
    const isHidden = round.lessons.some(({ coder, ended }) => coder === viewer && !ended);
    if (isHidden) return { ...round, isHidden, leftOut: 0, pairs: [] };
    const all = round.lessons.flatMap(({ id }) => byLesson.get(id) ?? []);
    const rows = bodies(all);
    const unusable = new Set(
      bodies(all.filter(({ body, conflict }) => conflict || consentGap((body.original ?? body).participant))),
    );
    // Matched first, so that the partner of a row in conflict is not given to its neighbour.
    const units = matchObservations(round.lessons, rows, { values: "original", matchWithinMs }).filter(
      (unit) => unit.every(({ observation }) => !unusable.has(observation)),
    );
    const coderOf = new Map(round.lessons.map(({ id, coder }) => [id, coder]));
    const byCoder = group(rows, ({ lesson }) => coderOf.get(lesson));
    const schemes = sources.schemes.filter(({ version }) =>
      round.lessons.some((lesson) => lesson.schemeVersion === version),
    );
    const items = new Map([...schemeItems(schemes)].filter(([id]) => wasAsked(id, rows)));
    const pairs = round.coders
      .flatMap((first, index) =>
        round.coders.slice(index + 1).map((second): [string, string] => [first, second]),
      )
      .map((coders) => {
        const comparison = compareObservers(units, (coder) => byCoder.get(coder) ?? [], coders);
        const result = judgePair(coders, comparison, items, sources.settings);
        const isPractice = round.lessons.some(
          ({ coder, purpose }) => coders.includes(coder) && purpose === "practice",
        );
        if (isPractice) result.verdict = "practice";
        return result;
      });
    return { ...round, isHidden, leftOut: unusable.size, pairs };
  });
}

/** A dimension that nobody coded, in rows that count as complete, was not on these observers' buttons or in their file. */
function wasAsked(id: string, rows: readonly Observation[]): boolean {
  return rows.some(({ codes }) => codeIn(codes, { id })) || !rows.some(({ outcome }) => outcome === "coded");
}

function judgePair(
  coders: [string, string],
  { pairs, unmatched }: Comparison,
  items: ReadonlyMap<string, Item>,
  settings: AgreementSettings,
): PairResult {
  const dimensions = [...items].map(([id, item]) => judgeDimension(pairs, { ...item, id }, settings));
  const worst = (["below", "too-few", "undefined", "meets"] as const).find((verdict) =>
    dimensions.some((dimension) => dimension.verdict === verdict),
  );
  const disagreements = pairs.flatMap((pair) =>
    [...items].flatMap(([id, { name, values: codes }]) => {
      const [a, b] = pair.map((row) => codeIn(row.codes, { id }));
      if (!a || !b || a === b) return [];
      const notes = pair
        .map(({ observation }) => observation.note)
        .filter(Boolean)
        .join(" / ");
      const named: [string, string] = [codes.get(a) ?? a, codes.get(b) ?? b];
      return [{ ...listed(pair[0]), dimension: name, codes: named, notes }];
    }),
  );
  return {
    coders,
    verdict: worst ?? "undefined",
    matched: pairs.length,
    renumbered: pairs.filter(([a, b]) => a.observation.number !== b.observation.number).length,
    apartMs: median(pairs, ([a, b]) => Math.abs(a.atMs - b.atMs)) ?? 0,
    dimensions,
    disagreements,
    unmatched: unmatched.map(({ row, reason }) => ({ ...listed(row), coder: row.lesson.coder, reason })),
  };
}

function judgeDimension(
  pairs: Comparison["pairs"],
  dimension: Item & { id: string },
  settings: AgreementSettings,
): DimensionResult {
  const given = pairs.map(([a, b]) => [codeIn(a.codes, dimension), codeIn(b.codes, dimension)]);
  const complete = given.filter((codes): codes is [string, string] => !codes.includes(null));
  const used = new Set(complete.flat());
  const ids = [...new Set([...dimension.values.keys(), ...used])].filter((id) => used.has(id));
  const table = confusionTable(ids, complete);
  const withUnsure = figureOf(table);
  const without = figureOf(
    confusionTable(
      ids,
      complete.filter((codes) => !codes.includes(UNSURE)),
    ),
  );
  const [judged, other] = settings.unsure === "count" ? [withUnsure, without] : [without, withUnsure];
  return {
    name: dimension.name,
    judged,
    other,
    halfCoded: given.filter(([a, b]) => (a === null) !== (b === null)).length,
    verdict: verdictOn(judged, settings),
    categories: ids.map((id) => dimension.values.get(id) ?? id),
    table,
  };
}

function figureOf(table: ConfusionTable): Figure {
  const { total, agreeing } = margins(table);
  return { pairs: total, agreeing, kappa: cohenKappa(table) };
}

function verdictOn({ pairs, kappa }: Figure, { criterion, minimumPairs }: AgreementSettings): RoundVerdict {
  if (pairs < minimumPairs) return "too-few";
  if (kappa.kind === "undefined") return "undefined";
  return meetsCriterion(kappa.value, criterion) ? "meets" : "below";
}

function listed({ lesson, observation: { number, shown }, participant }: Sighting): Listed {
  return { number, participant, time: knownTime(lesson, shown) };
}

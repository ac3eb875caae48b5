import { range } from "d3-array";
import { type CoderPair, coderPairs, ratedPairs } from "./coder-pairs";
import { drift, type Stretch } from "./drift";
import type { RatingRow } from "./ratings";
import { type ClusteredRatings, type Reliability, reliability, type Resampling } from "./reliability";
import { type EventMatches, matchEvents, timeUnits, type Timing, type Tracks } from "./timed-agreement";

export const DRAWS = 2000;

interface Scale {
  name: string;
  scale: "cue" | "nominal" | "ordinal";
  categories: string[];
  isAlternative: boolean;
}

export interface Variable extends Scale, Pick<ClusteredRatings, "rows" | "clusters" | "weights"> {
  /** Orders the units for drift. */
  times?: readonly number[];
}

export interface ReportOptions extends Resampling {
  /** The columns to compare. */
  coders: readonly number[];
  /**
   * Whether a unit with one rating enters the prevalences behind AC1 and Fleiss' kappa, as Gwet defines them. In a
   * study it does not: the trials picked for double coding need not be like the rest.
   */
  countsSingles: boolean;
}

/** All that is shown about one cue, label or dimension. Coders are columns of the original rows. */
export interface VariableReport extends Scale, Reliability {
  coders: number[];
  pairs: (CoderPair & { events?: EventMatches })[];
  drift: Stretch[];
  /** For timed events: summed over the pairs of coders. */
  events?: EventMatches;
}

export interface TimedReport extends VariableReport {
  pairs: (CoderPair & { events: EventMatches })[];
  events: EventMatches;
}

export function variableReport(variable: Variable, options: ReportOptions): VariableReport {
  const { name, scale, categories, isAlternative, rows } = variable;
  const fewest = options.countsSingles ? 1 : 2;
  const kept = range(rows.length).filter((unit) => ratingCount(rows[unit]!, options.coders) >= fewest);
  const pick = <Item>(items: readonly Item[]): Item[] => kept.map((unit) => items[unit]!);
  const keptRows = pick(rows);
  const coders = options.coders.filter((coder) => keptRows.some((row) => row[coder] !== null));
  const isEveryColumn = coders.length === rows[0]?.length;
  const ratings: ClusteredRatings = {
    categories: categories.length,
    coders: coders.length,
    rows: isEveryColumn ? keptRows : keptRows.map((row) => coders.map((coder) => row[coder]!)),
    clusters: variable.clusters && pick(variable.clusters),
    weights: variable.weights && pick(variable.weights),
  };
  return {
    name,
    scale,
    isAlternative,
    categories,
    coders,
    ...reliability(ratings, scale === "ordinal" ? scale : "nominal", options),
    pairs: coderPairs(ratings).map((pair) => ({
      ...pair,
      first: coders[pair.first]!,
      second: coders[pair.second]!,
    })),
    drift: variable.times ? drift(ratings, pick(variable.times), options) : [],
  };
}

/** The same report with time units as the units, and with the events that match. */
export function timedReport(
  { name, recordings }: { name: string; recordings: readonly (Tracks & { participant: string })[] },
  { unitMs, toleranceMs }: Timing,
  options: Omit<ReportOptions, "countsSingles">,
): TimedReport {
  const runs = recordings.flatMap((recording) =>
    timeUnits(recording, unitMs).map((run) => ({ ...run, participant: recording.participant })),
  );
  const report = variableReport(
    {
      name,
      scale: "cue",
      categories: ["Present", "Absent"],
      isAlternative: false,
      rows: runs.map(({ row }) => row),
      weights: runs.map(({ units }) => units),
      clusters: runs.map(({ participant }) => participant),
    },
    { ...options, countsSingles: false },
  );

  const events = { matched: 0, unmatched: 0 };
  const pairs = report.pairs.map((pair) => ({ ...pair, events: { ...events } }));
  const byCoders = new Map(pairs.map((pair) => [`${pair.first}/${pair.second}`, pair.events]));
  for (const { spans } of recordings) {
    for (const [first, second] of ratedPairs(spans)) {
      const ofPair = byCoders.get(`${first}/${second}`);
      if (!ofPair) continue;
      const { matched, unmatched } = matchEvents(spans[first]!, spans[second]!, toleranceMs);
      for (const total of [ofPair, events]) {
        total.matched += matched;
        total.unmatched += unmatched;
      }
    }
  }
  // Neighbouring time units are far from independent, so an interval that assumes it would be much too narrow.
  return { ...report, largeSample: null, pairs, events };
}

function ratingCount(row: RatingRow, coders: readonly number[]): number {
  let count = 0;
  for (const coder of coders) if (row[coder] !== null) count++;
  return count;
}

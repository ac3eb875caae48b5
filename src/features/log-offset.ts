import { bisectRight, greatest, group, max, mean, range, sum } from "d3-array";
import type { TimedObservation } from "../study/classroom/observation-windows";

export interface OffsetSuggestion {
  /** To add to the log's times. */
  offsetMs: number;
  /** `activity`: from when the students were active at all. `codes`: refined by how activity differs between codes. */
  basis: "activity" | "codes";
  /** The share of observations that then have an event of their student within a minute. */
  coverage: number;
}

interface Probe {
  tapMs: number;
  timesMs: readonly number[];
  code: string;
}

const MINUTE_MS = 60_000;
const SEARCH_MINUTES = 26 * 60;
const REFINE_SECONDS = 600;
const MOST_PROBES = 1000;
/** A rounder offset is preferred while it covers nearly as many observations as the best. */
const NEARLY = 0.97;
const ROUND_MINUTES = [Infinity, 60, 15, 1];
/** In chi-square units. Among 1,200 candidates, chance alone reaches about half of this. */
const CLEAR_EVIDENCE = 30;
/** An observer watches for a few seconds before the tap, and what they saw goes on for a few after it. */
const AROUND_TAP = { beforeMs: 10_000, afterMs: 10_000 };

/** The offset that best lays a log over the observations. Null where none within a day covers a fifth of them. */
export function suggestOffset(
  observations: readonly TimedObservation[],
  timesOf: (participant: string) => readonly number[],
): OffsetSuggestion | null {
  const probes = probesOf(observations, timesOf);
  const coverage = (offsetMs: number): number =>
    mean(probes, (probe) => Number(eventsNear(probe, offsetMs, MINUTE_MS, MINUTE_MS) > 0)) ?? 0;
  const coarse = range(-SEARCH_MINUTES, SEARCH_MINUTES + 1).map((minutes) => ({
    minutes,
    share: coverage(minutes * MINUTE_MS),
  }));
  const best = max(coarse, ({ share }) => share)!;
  if (best < 0.2) return null;
  const [round] = ROUND_MINUTES.flatMap((step) => {
    const fitting = coarse.filter(
      ({ minutes, share }) =>
        minutes % step === 0 && (step < Infinity || minutes === 0) && share >= NEARLY * best,
    );
    return greatest(fitting, ({ share }) => share) ?? [];
  });
  const roundMs = round!.minutes * MINUTE_MS;

  const byCode = [...group(probes, ({ code }) => code).values()];
  const fine = range(-REFINE_SECONDS, REFINE_SECONDS + 1).map((seconds) => {
    const offsetMs = roundMs + seconds * 1000;
    return { offsetMs, evidence: association(byCode, offsetMs) };
  });
  const peak = greatest(fine, ({ evidence }) => evidence)!;
  const atRound = fine[REFINE_SECONDS]!.evidence;
  const isClear =
    peak.evidence >= CLEAR_EVIDENCE + 2 * byCode.length &&
    peak.evidence >= 1.25 * atRound + CLEAR_EVIDENCE / 2;
  const offsetMs = isClear ? peak.offsetMs : roundMs;
  return { offsetMs, basis: isClear ? "codes" : "activity", coverage: coverage(offsetMs) };
}

/** The states to be detected have a say only where the scheme has no other dimension. */
function probesOf(
  observations: readonly TimedObservation[],
  timesOf: (participant: string) => readonly number[],
): Probe[] {
  const hasOthers = observations.some(({ otherCodes }) => otherCodes !== "");
  const reachMs = SEARCH_MINUTES * MINUTE_MS;
  const probes = observations
    .map(({ tapMs, participant, state, otherCodes }) => ({
      tapMs,
      timesMs: timesOf(participant),
      code: hasOthers ? otherCodes : state,
    }))
    .filter((probe) => eventsNear(probe, 0, reachMs, reachMs) > 0);
  const step = Math.ceil(probes.length / MOST_PROBES);
  return probes.filter((_, at) => at % step === 0);
}

function eventsNear({ tapMs, timesMs }: Probe, offsetMs: number, beforeMs: number, afterMs: number): number {
  const onLogClock = tapMs - offsetMs;
  return bisectRight(timesMs, onLogClock + afterMs) - bisectRight(timesMs, onLogClock - beforeMs);
}

/** n times the share of the variance in activity that the codes explain, which is about chi-square by chance. */
function association(byCode: readonly Probe[][], offsetMs: number): number {
  const groups = byCode.map((probes) =>
    probes.map((probe) => Math.sqrt(eventsNear(probe, offsetMs, AROUND_TAP.beforeMs, AROUND_TAP.afterMs))),
  );
  const all = groups.flat();
  const overall = mean(all)!;
  const spread = sum(all, (activity) => (activity - overall) ** 2);
  return spread === 0
    ? 0
    : (all.length * sum(groups, (own) => own.length * (mean(own)! - overall) ** 2)) / spread;
}

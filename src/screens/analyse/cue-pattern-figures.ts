import { median, min } from "d3-array";
import { clusteredMean } from "../../stats/clustered";
import { formatDecimal, formatInterval } from "../../stats/estimate";
import type { TimedEvent } from "../../study/records/label";
import { counted } from "../../ui/wording";
import { type CaseFigure, type CodedTrial, FEWEST_CASES, judged, sampleSize } from "./cases";
import { intervalColumns, missingFigure } from "./figure";
import { intervalNote } from "./share-cells";
import { groupsFigure } from "./share-figures";
import type { VideoView } from "./video-view";

export function cuePatternFigures(view: VideoView): CaseFigure[] {
  return [
    together(view),
    timing(
      view,
      "How long each cue lasts",
      "Seconds in a trial",
      durationMs,
      "A trial's value is the time that the cue's events cover. An event without length is left out.",
    ),
    timing(
      view,
      "When each cue first appears",
      "Seconds from the trial's start",
      (events) => min(events, ({ onsetMs }) => onsetMs) ?? null,
      "A trial's value is the cue's first onset.",
    ),
  ];
}

function together({ sample, cues }: VideoView): CaseFigure {
  const groups = cues.map(({ name, of }) => ({ name, cases: sample.cases.filter((row) => of(row) === 1) }));
  const notes = ["Of the trials that have the row's cue, the share that also have the column's."];
  const figure = groupsFigure(
    {
      title: "Cues that appear together",
      sample: judged(sample, cues),
      outcomes: cues,
      heading: "Also has",
      notes,
    },
    "Trial has",
    groups,
    { asHeat: true },
  );
  const isOther = (_: unknown, index: number): boolean => index % (cues.length + 1) !== 0;
  return {
    ...figure,
    rows: figure.rows.filter(isOther),
    chart: figure.chart && { ...figure.chart, marks: figure.chart.marks.filter(isOther) },
  };
}

/** Events come in order of onset, and may overlap. */
function durationMs(events: readonly TimedEvent[]): number | null {
  let [coveredMs, untilMs] = [0, -Infinity];
  for (const { onsetMs, offsetMs } of events) {
    coveredMs += Math.max(0, offsetMs - Math.max(onsetMs, untilMs));
    untilMs = Math.max(untilMs, offsetMs);
  }
  return coveredMs > 0 ? coveredMs : null;
}

function timing(
  { sample, codebook }: VideoView,
  title: string,
  axis: string,
  measureMs: (events: TimedEvent[]) => number | null,
  note: string,
): CaseFigure {
  const timed = { ...sample, cases: sample.cases.filter(({ events }) => events.length > 0) };
  const entries = codebook.cues.map(({ id, name }, row) => {
    const seconds = ({ events }: CodedTrial): number | null => {
      const timeMs = measureMs(events.filter(({ cue }) => cue === id));
      return timeMs === null ? null : timeMs / 1000;
    };
    const cases = timed.cases.filter((each) => seconds(each) !== null);
    const mean = clusteredMean(cases, seconds);
    const value = cases.length < FEWEST_CASES ? null : mean.total / mean.of;
    const interval = mean.interval && { ...mean.interval, low: Math.max(0, mean.interval.low) };
    const text = `${value === null ? "too few" : `${formatDecimal(value, 1)} s`} (n = ${cases.length})`;
    const hint = `${name}: ${text}${interval ? `, 95% CI ${formatInterval(interval)}` : ""}`;
    const behind = (): CodedTrial[] => cases;
    const cells = [
      name,
      cases.length,
      value ?? "too few",
      interval?.low ?? null,
      interval?.high ?? null,
      value === null ? null : median(cases, seconds)!,
    ];
    return { mark: { row, series: 0, value, interval, text, hint, behind }, row: { cells, behind } };
  });
  const marks = entries.map(({ mark }) => mark);
  if (marks.every(({ value }) => value === null))
    return missingFigure(
      title,
      `Too little data: ${counted(timed.cases.length, "trial")} with times. A cue needs onsets and offsets in ${FEWEST_CASES} trials.`,
    );
  return {
    title,
    sample: sampleSize(timed),
    chart: {
      kind: "dots",
      rows: codebook.cues.map(({ name }) => name),
      series: [],
      marks,
      axis,
      scale: "linear",
    },
    columns: [
      ["Cue", "text"],
      ["Trials", "count"],
      ["Mean, s", "decimal"],
      ...intervalColumns("decimal"),
      ["Median, s", "decimal"],
    ],
    rows: entries.map(({ row }) => row),
    notes: [`Dots are means. ${note}`, intervalNote(sample, marks)],
  };
}

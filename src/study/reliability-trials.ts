import { group, max } from "d3-array";
import { PASSES } from "./blinding";
import {
  type CodedUnits,
  type CodedVariable,
  type Exclusion,
  positionIn,
  type TimedCode,
} from "./coded-units";
import { consentGaps } from "./left-out";
import { bodies, type Current } from "./record-kind";
import type { Codebook, Pass } from "./records/codebook";
import { givenForQualification } from "./records/gold";
import type { Label } from "./records/label";
import type { Look } from "./records/look";
import type { Trial } from "./records/trial";
import type { VideoRecords } from "./trial-cases";
import { everyCue } from "./versions";

/** Amendments and adjudications are not among them: they are made knowing what others think. */
export interface TrialRecords extends Pick<VideoRecords, "participants" | "trials" | "labels" | "goldTasks"> {
  looks: readonly Current<Look>[];
  codebooks: readonly Codebook[];
}

export interface CodedTrials extends CodedUnits<{ trial: Trial }> {
  /** The cues for which anyone marked onsets and offsets. */
  timed: TimedCode[];
  /** Times that a coder marked one of those cues present without saying when. */
  untimed: number;
}

const markPosition = positionIn(["present", "absent"]);

/** A video study's independent labels. `coders` sets the order of the columns; anyone not in it is passed over. */
export function reliabilityTrials(records: TrialRecords, coders: readonly string[]): CodedTrials {
  const { counting, leftOut } = independentLabels(records);
  const byTrial = group(counting, ({ body }) => body.trial);
  const coded = bodies(records.trials).flatMap((trial) => {
    const labels = byTrial.get(trial.id) ?? [];
    const byCoder = coders.map((coder) => bodies(labels).filter((label) => label.coder === coder));
    const coderCount = byCoder.filter((theirs) => theirs.length > 0).length;
    const atMs = max(labels, (label) => label.at) ?? 0;
    return coderCount === 0 ? [] : [{ trial, participant: trial.participant, atMs, byCoder, coderCount }];
  });
  const shared = coded.filter(({ coderCount }) => coderCount > 1);

  const codebook = everyCue(records.codebooks);
  const cues = codebook.cues.map((cue) => {
    // A cue is coded in the pass that the label's own codebook gave it, which a later version may have changed.
    const passes = new Map(
      records.codebooks.map(({ version, cues: all }) => [version, all.find(({ id }) => id === cue.id)?.pass]),
    );
    const holdsCue = (label: Label): boolean =>
      label.pass === (passes.get(label.codebookVersion) ?? cue.pass) && Object.hasOwn(label.marks, cue.id);
    const labels = shared.map(({ byCoder }) => byCoder.map((theirs) => theirs.find(holdsCue)));
    const rows = labels.map((row) => row.map((label) => markPosition(label?.marks[cue.id])));
    return { cue, labels, rows };
  });

  const levels = codebook.label.levels.toSorted((a, b) => a.value - b.value);
  const levelPosition = positionIn(levels.map(({ id }) => id));
  const overall = (pass: Pass): CodedVariable => ({
    name: `${codebook.label.name}${pass === "muted" ? "" : ", with sound"}`,
    scale: "ordinal",
    categories: levels.map(({ name }) => name),
    isAlternative: pass !== "muted",
    rows: shared.map(({ byCoder }) =>
      byCoder.map((theirs) => levelPosition(theirs.find((label) => label.pass === pass)?.level)),
    ),
  });

  const timings = cues.flatMap(({ cue, labels }) =>
    labels.some((row) => row.some((label) => label?.events.some((event) => event.cue === cue.id)))
      ? [timedCue(cue, shared, labels)]
      : [],
  );
  return {
    coders: [...coders],
    units: shared.map(({ trial, participant, atMs }) => ({ trial, participant, atMs })),
    variables: [
      ...PASSES.map(overall),
      ...cues.map(({ cue, rows }): CodedVariable => {
        return {
          name: cue.name,
          scale: "cue",
          categories: ["Present", "Absent"],
          isAlternative: false,
          rows,
        };
      }),
    ],
    codedOnce: coded.length - shared.length,
    leftOut,
    timed: timings.map(({ code }) => code),
    untimed: timings.reduce((all, { untimed }) => all + untimed, 0),
  };
}

function independentLabels(records: TrialRecords): {
  counting: Current<Label>[];
  leftOut: CodedTrials["leftOut"];
} {
  const key = ({ coder, trial }: { coder: string; trial: string }): string => `${coder}/${trial}`;
  const consentGap = consentGaps(records.participants);
  const isQualifying = givenForQualification(bodies(records.goldTasks));
  const trials = new Map(records.trials.map((record) => [record.body.id, record]));
  // Of two competing looks, the one that is not shown may be the earlier.
  const unblinded = new Map(
    records.looks.map(({ body, conflict }) => [key(body), conflict ? PASSES : body.unblinded]),
  );
  // What a coder saw in the muted pass they still know in the unmuted one.
  const assistedWhenMuted = new Set(
    bodies(records.labels)
      .filter((label) => label.assisted && label.pass === "muted")
      .map(key),
  );

  const exclusion = ({ body: label, conflict }: Current<Label>, trial: Current<Trial>): Exclusion | null => {
    const gap = consentGap(trial.body.participant);
    if (gap) return gap === "conflict" ? gap : "no-consent";
    if (trial.conflict) return "conflict";
    if (trial.body.exclusion !== null) return "excluded";
    if (isQualifying(label)) return "qualification";
    if (conflict) return "conflict";
    if (label.assisted || assistedWhenMuted.has(key(label))) return "assisted";
    return unblinded.get(key(label))?.includes(label.pass) ? "unblinded" : null;
  };

  const counting: Current<Label>[] = [];
  const leftOut: CodedTrials["leftOut"] = [];
  for (const record of records.labels) {
    const { coder, pass, stage } = record.body;
    const trial = trials.get(record.body.trial);
    if (!trial || (stage !== "finished" && !record.conflict)) continue;
    const reason = exclusion(record, trial);
    const { participant, name } = trial.body;
    if (reason) leftOut.push({ reason, coder, participant, what: `trial ${name}, ${pass} pass` });
    else counting.push(record);
  }
  return { counting, leftOut };
}

/** Absent means no event in the whole trial. Present without times says nothing about when, so it is missing. */
function timedCue(
  cue: { id: string; name: string },
  trials: readonly { trial: Trial }[],
  labels: readonly (Label | undefined)[][],
): { code: TimedCode; untimed: number } {
  let untimed = 0;
  const recordings = trials.flatMap(({ trial: { participant, footage } }, unit) => {
    if (!footage) return [];
    const spans = (labels[unit] ?? []).map((label) => {
      const mark = label?.marks[cue.id];
      if (mark === "absent") return [];
      if (!label || mark !== "present") return null;
      const events = label.events.filter((event) => event.cue === cue.id);
      if (events.length === 0) untimed++;
      return events.length === 0 ? null : events;
    });
    return [{ participant, lengthMs: footage.endMs - footage.startMs, spans }];
  });
  return { code: { name: cue.name, recordings }, untimed };
}

import { group, max } from "d3-array";
import { bodies, type Current } from "../record-kind";
import type { Codebook, Pass } from "../records/codebook";
import { givenForQualification } from "../records/gold";
import type { Hearing } from "../records/hearing";
import type { Label } from "../records/label";
import type { Look } from "../records/look";
import type { Trial } from "../records/trial";
import { everyCue } from "../versions";
import { codedAfterLook, PASSES } from "../video/blinding";
import { codesDigest } from "../video/two-pass";
import {
  type CodedUnits,
  type CodedVariable,
  type Exclusion,
  positionIn,
  type TimedCode,
} from "./coded-units";
import { consentGaps } from "./left-out";
import { repeatsIn, type VideoRecords } from "./trial-cases";

/** Amendments and adjudications are not among them: they are made knowing what others think. */
export interface TrialRecords extends Pick<
  VideoRecords,
  "participants" | "trials" | "labels" | "goldTasks" | "repeats"
> {
  looks: readonly Current<Look>[];
  hearings: readonly Current<Hearing>[];
  codebooks: readonly Codebook[];
}

export interface CodedTrials extends CodedUnits<{ trial: Trial }> {
  /** The cues for which anyone marked onsets and offsets. */
  timed: TimedCode[];
  /** For each of those cues that someone marked present without saying when, how many trials were left out. */
  untimed: Untimed[];
}

export interface Untimed {
  cue: string;
  withCue: number;
  withoutCue: number;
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
    const places = new Set(
      records.codebooks.flatMap(({ version, cues: all }) =>
        all.filter(({ id }) => id === cue.id).map(({ pass }) => `${version}/${pass}`),
      ),
    );
    const holdsCue = (label: Label): boolean =>
      Object.hasOwn(label.marks, cue.id) &&
      (label.pass === cue.pass || places.has(`${label.codebookVersion}/${label.pass}`));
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
    untimed: timings.map(({ untimed }) => untimed).filter(({ withCue }) => withCue > 0),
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
  const repeats = repeatsIn(records);
  const isUnblinded = codedAfterLook(records.looks);
  // What a coder saw in the muted pass they still know in the unmuted one.
  const assistedWhenMuted = new Set(
    bodies(records.labels)
      .filter((label) => label.assisted && label.pass === "muted")
      .map(key),
  );
  const hearings = new Map(records.hearings.map((hearing) => [key(hearing.body), hearing]));
  const wasChangedAfterHearing = (label: Label): boolean => {
    const hearing = label.pass === "muted" ? hearings.get(key(label)) : undefined;
    return hearing !== undefined && (hearing.conflict || hearing.body.mutedDigest !== codesDigest(label));
  };

  const exclusion = ({ body: label, conflict }: Current<Label>, trial: Current<Trial>): Exclusion | null => {
    const gap = consentGap(trial.body.participant);
    if (gap) return gap === "conflict" ? gap : "no-consent";
    if (trial.conflict) return "conflict";
    if (trial.body.exclusion !== null) return "excluded";
    if (repeats.has(trial.body.id)) return "repeated";
    if (isQualifying(label)) return "qualification";
    if (conflict) return "conflict";
    if (label.assisted || assistedWhenMuted.has(key(label))) return "assisted";
    return isUnblinded(label) || wasChangedAfterHearing(label) ? "unblinded" : null;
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

/**
 * Absent means no event in the whole trial. Present without times says nothing about when, so that trial is left out.
 * The same share of the trials without the cue goes too, or the cue would seem rarer than it is and kappa would move.
 */
function timedCue(
  cue: { id: string; name: string },
  trials: readonly { trial: Trial }[],
  labels: readonly (Label | undefined)[][],
): { code: TimedCode; untimed: Untimed } {
  const recordings = trials.flatMap(({ trial: { participant, footage } }, unit) => {
    const row = labels[unit] ?? [];
    const marks = row.map((label) => label?.marks[cue.id]);
    const spans = row.map((label, coder) =>
      label && markPosition(marks[coder]) !== null
        ? label.events.filter((event) => event.cue === cue.id)
        : null,
    );
    if (!footage || spans.filter(Boolean).length < 2) return [];
    return {
      hasCue: marks.includes("present"),
      isTimed: marks.every((mark, coder) => mark !== "present" || spans[coder]?.length),
      recording: { participant, lengthMs: footage.endMs - footage.startMs, spans },
    };
  });
  const withCue = recordings.filter(({ hasCue }) => hasCue);
  const withoutCue = recordings.filter(({ hasCue }) => !hasCue);
  const timed = withCue.filter(({ isTimed }) => isTimed);
  const share = withCue.length === 0 ? 1 : timed.length / withCue.length;
  // Evenly spaced in the order of trial ids, which are hashes: arbitrary, and the same on every device.
  const sampled = withoutCue.filter((_, at) => Math.round((at + 1) * share) > Math.round(at * share));
  return {
    code: { name: cue.name, recordings: [...timed, ...sampled].map(({ recording }) => recording) },
    untimed: {
      cue: cue.name,
      withCue: withCue.length - timed.length,
      withoutCue: withoutCue.length - sampled.length,
    },
  };
}

import { group } from "d3-array";
import { repeatedTakes } from "../dot-task/takes";
import { bodies, type Current } from "../record-kind";
import type { TrialAdjudication } from "../records/adjudication";
import type { Pass } from "../records/codebook";
import { type GoldTask, givenForQualification } from "../records/gold";
import type { Label } from "../records/label";
import type { Participant } from "../records/participant";
import type { Trial } from "../records/trial";
import { consentGaps, type LeftOutReason } from "./left-out";
import { type Question, questionsOf } from "./verdict";

export interface VideoRecords {
  participants: readonly Current<Participant>[];
  trials: readonly Current<Trial>[];
  labels: readonly Current<Label>[];
  amendments: readonly Current<Label>[];
  goldTasks: readonly Current<GoldTask>[];
  adjudications: readonly Current<TrialAdjudication>[];
  /** Set by `withOnlyTrials`, as `trials` may then lack the take that another repeats. */
  repeats?: ReadonlySet<string>;
}

/** The records with fewer trials. A repeat stays one, so that nobody's figures rest on another take. */
export function withOnlyTrials(records: VideoRecords, isKept: (trial: Trial) => boolean): VideoRecords {
  return {
    ...records,
    trials: records.trials.filter(({ body }) => isKept(body)),
    repeats: repeatsIn(records),
  };
}

export function repeatsIn({
  trials,
  repeats,
}: Pick<VideoRecords, "trials" | "repeats">): ReadonlySet<string> {
  return repeats ?? repeatedTakes(bodies(trials));
}

/** A trial with all that bears on its final label. */
export interface TrialCase {
  trial: Trial;
  /** Finished, with amendments applied, in order of coder. */
  labels: Label[];
  questions: Question[];
  adjudication: TrialAdjudication | null;
}

export function cueItem(cue: string): string {
  return `cue:${cue}`;
}

export function levelItem(pass: Pass): string {
  return `level:${pass}`;
}

/** The trials that can have a final label, and a reason for each one that cannot. */
export function trialCases(records: VideoRecords): { cases: TrialCase[]; leftOut: LeftOutReason[] } {
  const consentGap = consentGaps(records.participants);
  const isQualifying = givenForQualification(bodies(records.goldTasks));
  const labelsOf = group(standingLabels(records), ({ body }) => body.trial);
  const adjudications = new Map(records.adjudications.map((record) => [record.body.trial, record]));
  const repeats = repeatsIn(records);

  const caseOf = ({ body: trial, conflict }: Current<Trial>): TrialCase | LeftOutReason => {
    const gap = consentGap(trial.participant);
    if (gap) return gap;
    if (conflict) return "conflict";
    if (trial.exclusion !== null) return "excluded";
    if (repeats.has(trial.id)) return "repeated";
    const all = labelsOf.get(trial.id) ?? [];
    const counting = all.filter(({ body }) => !isQualifying(body));
    const adjudicated = adjudications.get(trial.id);
    // Leaving out only the label in conflict could hide a disagreement with it.
    if (adjudicated?.conflict || counting.some((label) => label.conflict)) return "conflict";
    if (counting.length === 0) return all.length > 0 ? "qualification" : "not-coded";
    const labels = bodies(counting).sort((a, b) => a.coder.localeCompare(b.coder));
    const adjudication = adjudicated?.body ?? null;
    const questions = questionsOf(labels.flatMap(codesIn), adjudication?.decisions ?? []);
    return { trial, labels, questions, adjudication };
  };
  const results = records.trials.map(caseOf);
  return {
    cases: results.filter((result) => typeof result !== "string"),
    leftOut: results.filter((result) => typeof result === "string"),
  };
}

/** Each finished label, or its amendment. One in conflict is kept, because its other value may be finished. */
function standingLabels({ labels, amendments }: VideoRecords): Current<Label>[] {
  const counts = ({ body, conflict }: Current<Label>): boolean => conflict || body.stage === "finished";
  const key = ({ body }: Current<Label>): string => `${body.coder}/${body.trial}/${body.pass}`;
  const amended = new Map(amendments.filter(counts).map((record) => [key(record), record]));
  return labels.filter(counts).map((label) => (label.conflict ? label : (amended.get(key(label)) ?? label)));
}

export function codesIn({
  coder,
  pass,
  marks,
  level,
}: Label): { item: string; coder: string; value: string }[] {
  const cues = Object.entries(marks).map(([cue, value]) => ({ item: cueItem(cue), coder, value }));
  return level === null ? cues : [...cues, { item: levelItem(pass), coder, value: level }];
}

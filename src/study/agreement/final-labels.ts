import type { Current } from "../record-kind";
import type { Pass } from "../records/codebook";
import type { FinalRule } from "../records/final-rule";
import type { Label, Mark, TimedEvent, Utterance } from "../records/label";
import type { Look } from "../records/look";
import type { Trial } from "../records/trial";
import { codedAfterLook } from "../video/blinding";
import type { LeftOutReason } from "./left-out";
import { type ClassroomRecords, observationCases } from "./observation-cases";
import type { Sighting, Unit } from "./pairing";
import { codesIn, cueItem, levelItem, type TrialCase, trialCases, type VideoRecords } from "./trial-cases";
import { type Basis, type Question, type ValueDrop, type Verdict, verdictOn } from "./verdict";

interface Settled {
  /** By item, how each coded value was settled or why it was dropped. An item that is not there was not coded. */
  verdicts: Map<string, Verdict>;
}

export interface FinalTrial extends Settled {
  trial: Trial;
  /** By cue id. A cue that is not there was not coded, or was dropped. */
  marks: Record<string, Mark>;
  /** The overall label's level: the muted pass's, unless the rule says otherwise. */
  level: string | null;
  levels: Record<Pass, string | null>;
  /** Of the cues that are present. Each cue's events, and the transcript, are one coder's: times are never averaged. */
  events: TimedEvent[];
  transcript: Utterance[];
  coders: string[];
  /** One of its coders saw a model's suggestions. */
  assisted: boolean;
}

/** Its lesson, observation and time are the primary coder's, or else those of the observer whose id sorts first. */
export interface FinalObservation extends Sighting, Settled {
  /** Every observer's row. `codes` above has the final codes, and lacks the dimensions that were dropped. */
  unit: Unit;
}

export interface FinalReport {
  rule: FinalRule;
  /** Trials or observations that have a row. */
  rows: number;
  /** Trials or observations that have none. */
  leftOut: { reason: LeftOutReason; count: number }[];
  /** Single values: a cue, an overall label or a dimension. */
  kept: { basis: Basis; count: number }[];
  dropped: { reason: ValueDrop; count: number }[];
}

export interface FinalLabels<Row> {
  /** A row stays even when all of its values were dropped, so that a sequence shows its gap. */
  rows: Row[];
  report: FinalReport;
}

/** `assigned` has each trial's coders, of whom the first is its primary coder. */
export function finalTrials(
  records: VideoRecords,
  rule: FinalRule,
  assigned: ReadonlyMap<string, readonly string[]>,
  looks: readonly Current<Look>[] = [],
): FinalLabels<FinalTrial> {
  const { cases, leftOut } = trialCases(records);
  const isUnblinded = codedAfterLook(looks);
  const rows = cases.map((each) =>
    finalTrial(each, rule, assigned.get(each.trial.id)?.[0] ?? rule.primaryCoder, isUnblinded),
  );
  return {
    rows,
    report: reportOn(
      rule,
      rows.map((row) => row.verdicts),
      leftOut,
    ),
  };
}

/** In time order. An observation that two observers coded is there once. */
export function finalObservations(records: ClassroomRecords, rule: FinalRule): FinalLabels<FinalObservation> {
  const { cases, leftOut } = observationCases(records);
  const rows = cases.map(({ unit, questions }) => {
    const verdicts = verdictsOn(questions, rule, rule.primaryCoder);
    const [leading = unit[0]] = inOrderOfTrust(unit, (row) => row.lesson.coder, [rule.primaryCoder]);
    return { ...leading, codes: Object.fromEntries(keptValues(verdicts)), unit, verdicts };
  });
  return {
    rows,
    report: reportOn(
      rule,
      rows.map((row) => row.verdicts),
      leftOut,
    ),
  };
}

/** The report of `finalObservations` without its rows, which take most of the time. */
export function finalObservationsReport(records: ClassroomRecords, rule: FinalRule): FinalReport {
  const { cases, leftOut } = observationCases(records);
  const verdicts = cases.map(({ questions }) =>
    questions.map((question) => verdictOn(question, rule.method, rule.primaryCoder)),
  );
  return reportOn(rule, verdicts, leftOut);
}

function finalTrial(
  trialCase: TrialCase,
  rule: FinalRule,
  primary: string | null,
  isUnblinded: (label: Label) => boolean,
): FinalTrial {
  const { trial, questions, adjudication } = trialCase;
  const unblinded = trialCase.labels.filter(isUnblinded);
  // Under the other two rules a disagreement is decided or dropped, so no code wins by being given.
  const picksSides = rule.method === "primary" || rule.method === "majority";
  const verdicts = verdictsOn(picksSides ? blindVotes(questions, unblinded) : questions, rule, primary);
  const values = keptValues(verdicts);
  const chosen = rule.method === "adjudicated" ? (adjudication?.detailsFrom ?? null) : null;
  const givesWay = (label: Label): number => Number(label.coder !== chosen && unblinded.includes(label));
  const labels = inOrderOfTrust(trialCase.labels, (label) => label.coder, [chosen, primary]).sort(
    (a, b) => givesWay(a) - givesWay(b),
  );
  const marks = [...new Set(labels.flatMap((label) => Object.keys(label.marks)))].flatMap((cue) => {
    const mark = values.get(cueItem(cue));
    return mark ? [[cue, mark as Mark] as const] : [];
  });
  const levelIn = (pass: Pass): string | null => values.get(levelItem(pass)) ?? null;
  return {
    trial,
    marks: Object.fromEntries(marks),
    level: levelIn(rule.levelFrom),
    levels: { muted: levelIn("muted"), unmuted: levelIn("unmuted") },
    events: marks
      .flatMap(([cue, mark]) => (mark === "present" ? firstEvents(labels, cue) : []))
      .sort((a, b) => a.onsetMs - b.onsetMs),
    transcript: labels.find((label) => label.transcript.length > 0)?.transcript ?? [],
    coders: [...new Set(trialCase.labels.map((label) => label.coder))],
    assisted: labels.some((label) => label.assisted),
    verdicts,
  };
}

/** A code given after a look is no second opinion: it counts only where nobody coded blind. */
function blindVotes(questions: readonly Question[], unblinded: readonly Label[]): Question[] {
  const swayed = unblinded.flatMap(codesIn);
  return questions.map((question) => {
    const votes = question.votes.filter(
      ({ coder }) => !swayed.some((code) => code.item === question.item && code.coder === coder),
    );
    return votes.length > 0 ? { ...question, votes } : question;
  });
}

function firstEvents(labels: readonly Label[], cue: string): TimedEvent[] {
  const timed = labels.map((label) => label.events.filter((event) => event.cue === cue));
  return timed.find((events) => events.length > 0) ?? [];
}

/** The favoured coders' first, then by coder's id, which is the same on every device. */
function inOrderOfTrust<Item>(
  items: readonly Item[],
  coderOf: (item: Item) => string,
  favoured: (string | null)[],
): Item[] {
  const rank = (item: Item): number => [...favoured, coderOf(item)].indexOf(coderOf(item));
  return items.toSorted((a, b) => rank(a) - rank(b) || (coderOf(a) < coderOf(b) ? -1 : 1));
}

function verdictsOn(
  questions: readonly Question[],
  rule: FinalRule,
  primary: string | null,
): Map<string, Verdict> {
  return new Map(questions.map((question) => [question.item, verdictOn(question, rule.method, primary)]));
}

function keptValues(verdicts: Map<string, Verdict>): Map<string, string> {
  const values = new Map<string, string>();
  for (const [item, verdict] of verdicts) if (verdict.kind === "kept") values.set(item, verdict.value);
  return values;
}

function reportOn(
  rule: FinalRule,
  rows: readonly { values: () => Iterable<Verdict> }[],
  leftOut: readonly LeftOutReason[],
): FinalReport {
  const bases: Basis[] = [];
  const drops: ValueDrop[] = [];
  for (const row of rows) {
    for (const verdict of row.values()) {
      if (verdict.kind === "kept") bases.push(verdict.basis);
      else drops.push(verdict.reason);
    }
  }
  return {
    rule,
    rows: rows.length,
    leftOut: tally(leftOut).map(([reason, count]) => ({ reason, count })),
    kept: tally(bases).map(([basis, count]) => ({ basis, count })),
    dropped: tally(drops).map(([reason, count]) => ({ reason, count })),
  };
}

function tally<Key>(keys: readonly Key[]): [Key, number][] {
  const counts = new Map<Key, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

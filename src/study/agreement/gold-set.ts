import { group, mean, sum } from "d3-array";
import type { GoldAnswer, GoldSet, GoldSubmission, GoldTask } from "../records/gold";
import type { Label } from "../records/label";
import type { Look } from "../records/look";
import { shuffled } from "../shuffle";

export type GoldCodes = Pick<GoldAnswer, "marks" | "level">;
/** A trial that could go into a gold set, with the answer that it would have. */
export type GoldCandidate = Omit<GoldAnswer, "set">;

export interface CueScore {
  cue: string;
  /** Present in the answer and for the coder. */
  found: number;
  missed: number;
  /** Absent in the answer, and something else for the coder. */
  wrong: number;
}

export interface GoldScore {
  /** Positive agreement over all cues, so that marking nothing scores 0. Null where neither side marks a cue. */
  cues: number | null;
  /** The share of trials with the answer's overall label. */
  level: number | null;
  byCue: CueScore[];
  verdict: "passed" | "failed" | "not-independent";
}

/** What one coder's labels on one trial say. Null until both passes are finished. */
export function goldCodes(labels: readonly Label[]): GoldCodes | null {
  const finished = labels.filter(({ stage }) => stage === "finished");
  const [muted, unmuted] = ["muted", "unmuted"].map((pass) => finished.find((label) => label.pass === pass));
  return muted && unmuted ? { marks: { ...muted.marks, ...unmuted.marks }, level: muted.level } : null;
}

/** Takes turns among the overall label's levels and prefers cues not yet shown, so that a small set tests them all. */
export function suggestGoldTrials(
  candidates: readonly GoldCandidate[],
  count: number,
  seed: string,
): string[] {
  const order = shuffled(
    candidates.map((each) => ({ ...each, id: each.trial })),
    seed,
  );
  const pools = [...group(order, ({ level }) => level).values()];
  const shown = new Set<string>();
  const news = ({ marks }: GoldCodes): string[] =>
    Object.keys(marks).filter((cue) => marks[cue] === "present" && !shown.has(cue));
  const chosen: string[] = [];
  for (let turn = 0; chosen.length < Math.min(count, candidates.length); turn++) {
    const pool = pools[turn % pools.length] ?? [];
    const withNewCue = pool.findIndex((candidate) => news(candidate).length > 0);
    const [next] = pool.splice(Math.max(0, withNewCue), 1);
    if (!next) continue;
    for (const cue of news(next)) shown.add(cue);
    chosen.push(next.trial);
  }
  return chosen;
}

/** A coder's tasks in a set: the trials that they have not begun, looked at or been set before. */
export function goldTasksFor(
  coder: string,
  answers: readonly GoldAnswer[],
  history: readonly { coder: string; trial: string }[],
): GoldTask[] {
  const met = new Set(history.filter((record) => record.coder === coder).map(({ trial }) => trial));
  return answers
    .filter(({ trial }) => !met.has(trial))
    .map(({ set, trial, participant }) => ({ set, trial, participant, coder }));
}

/** From the coder's original labels, never their amendments. Null until both passes are finished. */
export function goldSubmission(
  task: GoldTask,
  labels: readonly Label[],
  look: Look | null,
): GoldSubmission | null {
  const codes = goldCodes(labels);
  const independent = !labels.some(({ assisted }) => assisted) && !look?.unblinded.length;
  return codes && { ...task, ...codes, independent };
}

/** A cue that the answer could not see, or that only one side's codebook has, is not scored. */
export function scoreGold(
  { passMark }: Pick<GoldSet, "passMark">,
  marked: readonly { answer: GoldCodes; given: GoldCodes & { independent: boolean } }[],
): GoldScore {
  const outcomes = marked.flatMap(({ answer, given }) => cueOutcomes(answer, given));
  const byCue = Array.from(
    group(outcomes, ({ cue }) => cue),
    ([cue, all]) => {
      const count = (wanted: CueOutcome): number => all.filter(({ outcome }) => outcome === wanted).length;
      return { cue, found: count("found"), missed: count("missed"), wrong: count("wrong") };
    },
  );
  const agreeing = 2 * sum(byCue, ({ found }) => found);
  const all = agreeing + sum(byCue, ({ missed, wrong }) => missed + wrong);
  const cues = all === 0 ? null : agreeing / all;
  const labelled = marked.filter(({ answer }) => answer.level !== null);
  const level = mean(labelled, ({ answer, given }) => Number(answer.level === given.level)) ?? null;
  const scores = [cues, level].filter((score) => score !== null);
  const passes = scores.length > 0 && scores.every((score) => score >= passMark);
  if (marked.some(({ given }) => !given.independent))
    return { cues, level, byCue, verdict: "not-independent" };
  return { cues, level, byCue, verdict: passes ? "passed" : "failed" };
}

export type CueOutcome = "found" | "missed" | "wrong";

/** Each cue that bears on the score. One that is absent for both does not. */
export function cueOutcomes(answer: GoldCodes, given: GoldCodes): { cue: string; outcome: CueOutcome }[] {
  return Object.entries(answer.marks).flatMap(([cue, right]): { cue: string; outcome: CueOutcome }[] => {
    if (right === "cannot-see" || !Object.hasOwn(given.marks, cue)) return [];
    if (right === "present") return [{ cue, outcome: given.marks[cue] === right ? "found" : "missed" }];
    return given.marks[cue] === right ? [] : [{ cue, outcome: "wrong" }];
  });
}

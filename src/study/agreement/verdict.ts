import type { Decision, Vote } from "../records/adjudication";
import type { FinalRule } from "../records/final-rule";

/** One thing to be settled, such as a cue of a trial or a dimension of an observation. */
export interface Question {
  item: string;
  /** One for each coder who coded it. */
  votes: Vote[];
  /** The lead's decision, while it stands. */
  decision: Decision | null;
  /** It was decided, but a code that the lead had not seen now says otherwise. */
  isReopened: boolean;
}

export type Basis = "single" | "agreed" | "adjudicated" | "primary" | "majority";
export type ValueDrop = "unsettled" | "undecidable" | "disagreement" | "no-majority" | "no-primary";
export type Verdict = { kind: "kept"; value: string; basis: Basis } | { kind: "dropped"; reason: ValueDrop };

/** The questions that these codes raise, each with the decision that still answers it. */
export function questionsOf(
  codes: readonly (Vote & { item: string })[],
  decisions: readonly Decision[],
): Question[] {
  const questions: Question[] = [];
  for (const { item, coder, value } of codes) {
    // There are few items and this runs for every unit of a study, so a search beats making a map.
    const question = questions.find((each) => each.item === item);
    if (question) question.votes.push({ coder, value });
    else questions.push({ item, votes: [{ coder, value }], decision: null, isReopened: false });
  }
  return decisions.length === 0 ? questions : questions.map((question) => answered(question, decisions));
}

function answered({ item, votes }: Question, decisions: readonly Decision[]): Question {
  const made = decisions.filter((decision) => decision.item === item);
  const standing = made.filter((decision) => votes.every((vote) => accountsFor(decision, vote)));
  const decision = standing.every(({ value }) => value === standing[0]?.value) ? (standing[0] ?? null) : null;
  return { item, votes, decision, isReopened: made.length > 0 && !decision };
}

export function isDisputed({ votes }: Pick<Question, "votes">): boolean {
  return votes.some((vote) => vote.value !== votes[0]?.value);
}

/** Waiting for a lead. A reopened question waits even if its coders agree, because the lead once overruled them. */
export function isOpen(question: Question): boolean {
  const { decision, isReopened } = question;
  return !decision && (isDisputed(question) || isReopened);
}

/** The study's rule, applied to one question. Every final value comes from here. */
export function verdictOn(question: Question, method: FinalRule["method"], primary: string | null): Verdict {
  const { votes, decision } = question;
  const [first] = votes;
  if (method === "adjudicated" && decision) return keep(decision.value, "adjudicated", "undecidable");
  if (method === "adjudicated" && isOpen(question)) return { kind: "dropped", reason: "unsettled" };
  if (first && !isDisputed(question)) {
    return { kind: "kept", value: first.value, basis: votes.length > 1 ? "agreed" : "single" };
  }
  if (method === "primary") {
    return keep(votes.find(({ coder }) => coder === primary)?.value, "primary", "no-primary");
  }
  if (method === "majority") {
    const support = (value: string): number => votes.filter((vote) => vote.value === value).length;
    return keep(
      votes.find(({ value }) => support(value) > votes.length / 2)?.value,
      "majority",
      "no-majority",
    );
  }
  return { kind: "dropped", reason: "disagreement" };
}

function keep(value: string | null | undefined, basis: Basis, reason: ValueDrop): Verdict {
  return typeof value === "string" ? { kind: "kept", value, basis } : { kind: "dropped", reason };
}

function accountsFor({ value, seen }: Decision, vote: Vote): boolean {
  return vote.value === value || seen.some((old) => old.coder === vote.coder && old.value === vote.value);
}

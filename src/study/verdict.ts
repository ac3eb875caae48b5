import { group } from "d3-array";
import type { Decision, Vote } from "./records/adjudication";
import type { FinalRule } from "./records/final-rule";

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
  return Array.from(
    group(codes, (code) => code.item),
    ([item, given]) => {
      const votes = given.map(({ coder, value }) => ({ coder, value }));
      const made = decisions.filter((decision) => decision.item === item);
      const standing = made.filter((decision) => votes.every((vote) => accountsFor(decision, vote)));
      const decision = standing.every(({ value }) => value === standing[0]?.value)
        ? (standing[0] ?? null)
        : null;
      return { item, votes, decision, isReopened: made.length > 0 && !decision };
    },
  );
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

import { group } from "d3-array";
import { observationName } from "../classroom/lesson-time";
import { naturalOrder } from "../natural-order";
import type { Decision, ObservationAdjudication, TrialAdjudication } from "../records/adjudication";
import type { Label } from "../records/label";
import type { Trial } from "../records/trial";
import type { ObservationCase } from "./observation-cases";
import { codesIn, type TrialCase } from "./trial-cases";
import { isDisputed, isOpen, type Question, questionsOf } from "./verdict";

/** One coder's side of a dispute. */
export interface Side extends Pick<
  Label,
  "coder" | "note" | "flagged" | "assisted" | "events" | "transcript"
> {
  /** By item. */
  values: Map<string, string>;
}

/** What the lead has said about a dispute so far. */
export type Ruling = Pick<TrialAdjudication, "decisions" | "note" | "detailsFrom">;

export const NO_RULING: Ruling = { decisions: [], note: "", detailsFrom: null };

export type Place = Pick<ObservationAdjudication, "lesson" | "number">;

export type Subject =
  | { kind: "trial"; trial: Trial }
  /** The ruling is stored at each of the places. */
  | { kind: "observation"; classId: string; when: string; places: Place[] };

/** A trial or observation on which coders disagree, or once did. */
export interface Dispute {
  key: string;
  participant: string;
  subject: Subject;
  sides: Side[];
  ruling: Ruling;
  /** Under that ruling, something in it still waits for a lead. */
  isOpen: boolean;
}

export function trialDisputes(cases: readonly TrialCase[]): Dispute[] {
  const inOrder = cases
    .filter(isContested)
    .sort(
      ({ trial: a }, { trial: b }) =>
        naturalOrder(a.participant, b.participant) || naturalOrder(a.name, b.name),
    );
  return inOrder.map(({ trial, labels, questions, adjudication }) => ({
    key: trial.id,
    isOpen: questions.some(isOpen),
    participant: trial.participant,
    subject: { kind: "trial", trial },
    sides: Array.from(
      group(labels, (label) => label.coder),
      ([coder, passes]) => ({
        coder,
        values: new Map(passes.flatMap(codesIn).map(({ item, value }) => [item, value])),
        note: joinNotes(passes),
        flagged: passes.some((label) => label.flagged),
        assisted: passes.some((label) => label.assisted),
        events: passes.flatMap((label) => label.events),
        transcript: passes.flatMap((label) => label.transcript),
      }),
    ),
    ruling: adjudication ?? NO_RULING,
  }));
}

/** A lesson that `viewer` is still coding keeps its partner's codes from them. */
export function observationDisputes(cases: readonly ObservationCase[], viewer: string): Dispute[] {
  return cases
    .filter(
      (each) =>
        isContested(each) && !each.unit.some(({ lesson }) => lesson.coder === viewer && !lesson.ended),
    )
    .map(({ unit, questions, adjudications }) => {
      const rows = unit.toSorted((a, b) => (a.lesson.coder < b.lesson.coder ? -1 : 1));
      const [{ lesson, observation, participant } = unit[0]] = rows;
      const places = adjudications.length > 0 ? adjudications : [observation];
      return {
        key: `${lesson.id}/${observation.number}`,
        isOpen: questions.some(isOpen),
        participant,
        subject: {
          kind: "observation",
          classId: lesson.classId,
          when: observationName({ lesson, observation }),
          places: places.map((place) => ({ lesson: place.lesson, number: place.number })),
        },
        sides: rows.map((row) => ({
          coder: row.lesson.coder,
          values: new Map(Object.entries(row.codes)),
          note: row.observation.note,
          flagged: false,
          assisted: false,
          events: [],
          transcript: [],
        })),
        ruling: {
          decisions: adjudications.flatMap((adjudication) => adjudication.decisions),
          note: joinNotes(adjudications),
          detailsFrom: null,
        },
      };
    });
}

export function questionsIn({ sides, ruling }: Pick<Dispute, "sides" | "ruling">): Question[] {
  const codes = sides.flatMap(({ coder, values }) =>
    Array.from(values, ([item, value]) => ({ item, coder, value })),
  );
  return questionsOf(codes, ruling.decisions);
}

export function needsAttention(question: Question): boolean {
  return isDisputed(question) || question.decision !== null || question.isReopened;
}

/** A change that a lead makes to a ruling. */
export type RulingEdit =
  | { kind: "decide"; decision: Decision }
  | { kind: "reopen"; item: string }
  | { kind: "note"; note: string }
  | { kind: "details"; coder: string | null };

export function edited(ruling: Ruling, edit: RulingEdit): Ruling {
  if (edit.kind === "note") return { ...ruling, note: edit.note };
  if (edit.kind === "details") return { ...ruling, detailsFrom: edit.coder };
  const item = edit.kind === "decide" ? edit.decision.item : edit.item;
  const others = ruling.decisions.filter((decision) => decision.item !== item);
  return { ...ruling, decisions: edit.kind === "decide" ? [...others, edit.decision] : others };
}

function isContested({ questions }: { questions: readonly Question[] }): boolean {
  return questions.some(needsAttention);
}

function joinNotes(records: readonly { note: string }[]): string {
  return [...new Set(records.map(({ note }) => note).filter(Boolean))].join("\n");
}

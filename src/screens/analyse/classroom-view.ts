import { type Dimension, UNSURE } from "../../study/records/scheme";
import type { Grouping, ObservedTurn, Outcome, Sample } from "./cases";
import type { Choices } from "./choices";

/** A classroom study after the filter, as its figures need it. */
export interface ClassroomView {
  lessons: ObservedTurn[][];
  /** Every turn, coded or not. */
  sample: Sample<ObservedTurn>;
  dimension: Dimension;
  dimensions: Dimension[];
  byClass: Grouping<ObservedTurn>;
  byCondition: Grouping<ObservedTurn>;
  byObserver: Grouping<ObservedTurn>;
  byAttribute: Grouping<ObservedTurn>[];
  studyCode: (participant: string) => string;
  choices: Choices;
}

/** An outcome for each code. `?` is no value. */
export function codeOutcomes(
  { id: dimension, codes }: Dimension,
  codesOf: (turn: ObservedTurn) => Record<string, string> = (turn) => turn.codes,
): Outcome<ObservedTurn>[] {
  return codes.map(({ id, name }) => ({
    name,
    of: (turn) => {
      const code = codesOf(turn)[dimension];
      return code === undefined || code === UNSURE ? null : Number(code === id);
    },
  }));
}

import { pairs, sort } from "d3-array";
import { nameKey } from "../names";
import { naturalOrder } from "../natural-order";
import type { ChoiceGroup, ImportChoices } from "./import-choices";
import type { ImportedLesson, ImportedRow } from "./import-observations";

/** Fewer names are too often in order by chance. */
const FEWEST_NAMES = 5;

const ROW_ORDER: ChoiceGroup = {
  id: "dates order",
  title: "Order of rows",
  answers: [
    { value: "sorted", label: "Sorted by name: shuffle the students" },
    { value: "observed", label: "Observed in this order: keep it" },
  ],
  hint: "Row numbers are shared and exported, and in this order they would show who is who. Two observers are paired by them.",
};

/**
 * A lesson's rows in the order in which to number them. A table that was sorted by student goes by its times. One
 * without times may really have been observed in alphabetical order, which only the user knows.
 */
export function rowsInOrder(
  lesson: ImportedLesson,
  isNew: boolean,
  choices: ImportChoices,
): readonly ImportedRow[] {
  const { rows } = lesson;
  if (rows.every(({ timeMs }) => timeMs === rows[0]?.timeMs)) {
    const isAsked = isNew && lesson.hasPrivateWords && isAlphabetical([...lesson.studentWords]);
    const answer = isAsked && choices.choose(ROW_ORDER, "Alphabetical, with no times", () => null);
    return answer === "sorted" ? sort(rows, ({ participant }) => participant) : rows;
  }
  const steps = pairs(rows);
  const changes = steps.filter(([a, b]) => a.participant !== b.participant).length;
  const isByStudent = changes + 1 === new Set(rows.map(({ participant }) => participant)).size;
  // A student's own sequence never changes: transitions and a later import both follow it.
  const isEachInOrder = steps.every(([a, b]) => a.participant !== b.participant || a.timeMs! <= b.timeMs!);
  return isByStudent && isEachInOrder ? sort(rows, ({ timeMs }) => timeMs) : rows;
}

function isAlphabetical(words: readonly string[]): boolean {
  const lastWords = words.map((word) => nameKey(word).split(" ").at(-1) ?? "");
  const isSorted = (keys: readonly string[]): boolean => pairs(keys, naturalOrder).every((step) => step <= 0);
  return words.length >= FEWEST_NAMES && [words, words.toReversed(), lastWords].some(isSorted);
}

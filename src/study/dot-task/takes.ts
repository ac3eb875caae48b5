import { groups, max, sort } from "d3-array";
import type { Trial } from "../records/trial";

/** A trial of the study, or one of a recording that is not yet in it. */
export type Take = Pick<Trial, "attributes" | "exclusion">;

/** Whether the dot task made it, in this release or an earlier one. */
export function isTaskTake({ attributes }: Pick<Take, "attributes">): boolean {
  return "order" in attributes && "more_side" in attributes && "feedback_kind" in attributes;
}

export function isUsableTake(take: Take): boolean {
  return isTaskTake(take) && take.exclusion === null;
}

/** Which of the child's recordings it is from, counting from 1. */
export function runOf({ attributes }: Take): number {
  return Number(attributes.run) || 1;
}

/** The run that follows one child's trials. */
export function nextRun(theirs: readonly Take[]): number {
  return 1 + (max(theirs.filter(isTaskTake), runOf) ?? 0);
}

/**
 * The ids of the task's trials that stay out of results, because an earlier run of the child has that trial too.
 * Two devices that had not met each call their run the first. The clip then decides, so that one run wins whole.
 */
export function repeatedTakes(trials: readonly Trial[]): Set<string> {
  const alike = groups(
    trials.filter(isUsableTake),
    ({ participant, attributes }) => `${participant}\n${attributes.order}`,
  );
  const later = alike.flatMap(([, takes]) =>
    sort(
      takes,
      runOf,
      ({ footage }) => footage?.clip,
      ({ id }) => id,
    ).slice(1),
  );
  return new Set(later.map(({ id }) => id));
}

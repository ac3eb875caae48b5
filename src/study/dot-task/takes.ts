import { difference, groups, max, sort } from "d3-array";
import { type Condition, CONDITIONS } from "../records/dot-task";
import type { Trial } from "../records/trial";

/** A trial of the study, or one of a recording that is not yet in it. */
export type Take = Pick<Trial, "attributes" | "exclusion"> & Partial<Pick<Trial, "id" | "footage">>;

/** Whether the dot task made it, in this release or an earlier one. */
export function isTaskTake({ attributes }: Pick<Take, "attributes">): boolean {
  return "order" in attributes && "more_side" in attributes && "feedback_kind" in attributes;
}

function isUsableTake(take: Take): boolean {
  return isTaskTake(take) && take.exclusion === null;
}

/** Which of the child's recordings it is from, counting from 1. */
export function runOf({ attributes }: Take): number {
  return Number(attributes.run) || 1;
}

/** Undefined where a trial table has put a lab's own value in that column. */
export function conditionOf(take: Take | undefined): Condition | undefined {
  return CONDITIONS.find((name) => name === take?.attributes.condition);
}

/** The run that follows one child's trials. */
export function nextRun(theirs: readonly Take[]): number {
  return 1 + (max(theirs.filter(isTaskTake), runOf) ?? 0);
}

/**
 * Of one child's takes, those that enter results: the earliest run's of each trial. Two devices that had not met each
 * call their run the first, and the clip then decides. They may also have drawn two conditions, as may a mistyped
 * code. The other one's places hold other pairs, so its takes fill no gap.
 */
export function countedTakes<Each extends Take>(theirs: readonly Each[]): Each[] {
  const inOrder = sort(
    theirs.filter(isUsableTake),
    runOf,
    ({ footage }) => footage?.clip,
    ({ id }) => id,
  );
  const given = conditionOf(inOrder[0]);
  const alike = inOrder.filter((take) => !given || (conditionOf(take) ?? given) === given);
  return groups(alike, ({ attributes }) => attributes.order).map(([, [first]]) => first!);
}

/** The ids of the task's trials that are not excluded, but give way to an earlier run. It needs all of a child's. */
export function repeatedTakes(trials: readonly Trial[]): Set<string> {
  const usable = trials.filter(isUsableTake);
  const counted = groups(usable, ({ participant }) => participant).flatMap(([, theirs]) =>
    countedTakes(theirs),
  );
  return new Set(Array.from(difference(usable, counted), ({ id }) => id));
}

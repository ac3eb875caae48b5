import type { Condition, ConditionAssignment, DotTaskSettings } from "../records/dot-task";
import { conditionOf, countedTakes, type Take } from "./takes";
import { isShownIn, type PlannedTrial, testTrials } from "./trial-plan";

/** What one recording is to show. */
export interface RunPlan {
  settings: DotTaskSettings;
  /** The id that seeds the order and the dots. */
  drawnFor: string;
  /** That of the run which it carries on. Null where it starts from the beginning. */
  condition: Condition | null;
  /** The places of the test trials that it leaves out, counting from 1. */
  done: ReadonlySet<number>;
}

export type Progress =
  | { kind: "new" }
  | { kind: "finished" }
  /** The settings of their run were not stored, and today's give other trials. */
  | { kind: "other-settings" }
  | { kind: "unfinished"; rest: RunPlan; next: number; left: number; total: number };

export function wholeRun(settings: DotTaskSettings, drawnFor: string): RunPlan {
  return { settings, drawnFor, condition: null, done: new Set() };
}

/** How far one child has come. A trial is done once they have a take of it that counts. */
export function progressOf(
  assignment: ConditionAssignment | undefined,
  takes: readonly Take[],
  current: DotTaskSettings,
): Progress {
  const counted = countedTakes(takes);
  if (!assignment || counted.length === 0) return { kind: "new" };
  const { seed, drawnFor = assignment.participant } = assignment;
  const condition = conditionOf(counted[0]) ?? assignment.condition;
  const settings = assignment.settings ?? { ...current, seed };
  const trials = testTrials(settings, drawnFor, condition);
  const placeOf = ({ attributes }: Take): number => Number(attributes.order);
  if (!assignment.settings && !counted.every((take) => isShownIn(trials[placeOf(take) - 1], take.attributes)))
    return { kind: "other-settings" };

  const done = new Set(counted.map(placeOf));
  const left = trials.map((_, index) => index + 1).filter((place) => !done.has(place));
  const [next] = left;
  if (next === undefined) return { kind: "finished" };
  const rest = { settings: { ...settings, practiceTrials: 0 }, drawnFor, condition, done };
  return { kind: "unfinished", rest, next, left: left.length, total: trials.length };
}

/** The same trial with other dots, so that nothing a child saw in an earlier recording is shown again. */
export function afterRecordings(trial: PlannedTrial, earlier: number): PlannedTrial {
  return earlier === 0 ? trial : { ...trial, seed: `${trial.seed}/after ${earlier}` };
}

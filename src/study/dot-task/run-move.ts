import { group, sort } from "d3-array";
import type { Change } from "../record-kind";
import { type ConditionAssignment, conditionKind } from "../records/dot-task";
import type { Participant } from "../records/participant";
import type { Recording } from "../records/recording";
import type { Trial } from "../records/trial";
import { conditionOf, isTaskTake, runOf } from "./takes";

/** A recording's trials, whoever has them. One whose video a crash took is known by its participant and its run. */
export function trialsOfRecording(
  recording: Recording,
  recordings: readonly Recording[],
  trials: readonly Trial[],
): Trial[] {
  const filmed = trials.filter(({ footage }) => footage?.clip === recording.clip);
  const runs = new Set(filmed.filter(isTaskTake).map(runOf));
  const isTheirs = ({ participant }: { participant: string }): boolean =>
    participant === recording.participant;
  const isOnly = recordings.filter(isTheirs).length === 1;
  const unfilmed = trials.filter((trial) => !trial.footage && isTheirs(trial) && isTaskTake(trial));
  return [...filmed, ...unfilmed.filter((trial) => isOnly || runs.has(runOf(trial)))];
}

/**
 * The trials that change when a recording goes to the participant `to`. Their runs are numbered again by the time of
 * recording, as the earliest take of a trial is the one that counts.
 */
export function movedRun(
  recording: Recording,
  to: string,
  recordings: readonly Recording[],
  trials: readonly Trial[],
): Trial[] {
  const theirs = recordings.filter(({ participant, clip }) => participant === to || clip === recording.clip);
  let run = 0;
  return sort(theirs, ({ startedAtMs }) => startedAtMs).flatMap((each) => {
    const cut = trialsOfRecording(each, recordings, trials).filter(
      ({ participant }) => each.clip === recording.clip || participant === to,
    );
    if (cut.some(isTaskTake)) run++;
    return cut.map((trial) => {
      if (!isTaskTake(trial)) return { ...trial, participant: to };
      const name = trial.name.replace(/^Run \d+: /, "");
      return { ...trial, participant: to, name, attributes: { ...trial.attributes, run: String(run) } };
    });
  });
}

/**
 * The trials to store with a new recording, whose own are `cut`. One that is recovered after the child has played
 * again takes its place by the time of recording, so their later runs are numbered again.
 */
export function addedRun(
  recording: Recording,
  cut: readonly Trial[],
  recordings: readonly Recording[],
  trials: readonly Trial[],
): readonly Trial[] {
  const { participant, startedAtMs } = recording;
  const isLate = recordings.some(
    (each) => each.participant === participant && each.startedAtMs > startedAtMs,
  );
  return isLate ? movedRun(recording, participant, [...recordings, recording], [...trials, ...cut]) : cut;
}

/**
 * The condition goes with a recording, unless the right child has an earlier run. The wrong code keeps it too while
 * it has other runs. `trials` are the study's, after the move.
 */
export function movedCondition(
  { clip, from, to }: { clip: string; from: string; to: string },
  assigned: readonly ConditionAssignment[],
  trials: readonly Trial[],
): Change[] {
  const given = assigned.find(({ participant }) => participant === from);
  if (!given) return [];
  const takes = group(
    trials.filter((trial) => trial.footage && isTaskTake(trial)),
    ({ participant }) => participant,
  );
  const isMoved = ({ footage }: Trial): boolean => footage?.clip === clip;
  const [first] = sort(takes.get(to) ?? [], runOf, isMoved);
  const isLeft = takes.has(from);
  const condition = conditionOf(first) ?? given.condition;
  const follows = first ? isMoved(first) : !isLeft && !assigned.some(({ participant }) => participant === to);
  const moved = { ...given, participant: to, condition, drawnFor: given.drawnFor ?? from };
  return [...(follows ? [conditionKind.put(moved)] : []), ...(isLeft ? [] : [conditionKind.remove(given)])];
}

/**
 * The consent that a moved recording brings, which can only narrow the right child's. The wrong code's is this
 * child's where it has no other video. Otherwise it may be either child's, so a code that has none on record starts
 * as private at most.
 */
export function consentBrought(
  wrong: Participant,
  right: Participant | undefined,
  hasOtherVideo: boolean,
): Participant["consent"] {
  if (!hasOtherVideo || right?.consentStated) return wrong.consent;
  return wrong.consent === "none" ? "none" : "private";
}

import { group } from "d3-array";
import { isTaskTake, nextRun } from "../dot-task/takes";
import { naturalKey } from "../ids";
import type { Change } from "../record-kind";
import type { Assignment, AssignmentPlan } from "../records/assignment";
import { type Clip, clipNameKind } from "../records/clip";
import type { Recording, RecordingDraft } from "../records/recording";
import { newTrial, type Trial } from "../records/trial";
import { assignCoders } from "./assign-coders";

export const CUT_SHORT = "The recording ends before the answer";

/**
 * A recording's spans as trials of its clip. A take of the dot task shares its name with the child's other takes of
 * that trial. Where any other trial of theirs has one of these names, all of them are named as a later run. A span
 * whose video was lost keeps its data, and is excluded.
 */
export function recordedTrials(
  { participant, spans }: Pick<RecordingDraft, "participant" | "spans">,
  clip: Pick<Clip, "fingerprint" | "durationMs">,
  existing: readonly Trial[],
): Trial[] {
  const theirs = existing.filter((trial) => trial.participant === participant);
  const taken = new Set(theirs.filter((trial) => !isTaskTake(trial)).map(({ name }) => naturalKey(name)));
  let naming = 1;
  while (spans.some(({ name }) => taken.has(naturalKey(nameInRun(name, naming))))) naming++;
  const run = spans.some(isTaskTake) ? nextRun(theirs) : naming;

  return spans.map(({ name, startMs, feedbackMs, ...span }, index) => {
    const endMs = Math.min(span.endMs ?? spans[index + 1]?.startMs ?? Infinity, clip.durationMs);
    const footage = endMs > startMs ? { clip: clip.fingerprint, startMs, endMs } : null;
    const isCutShort = !footage || (feedbackMs ?? 0) > clip.durationMs;
    return {
      // Even without video its id follows from the clip, or it would replace an earlier take of the same name.
      ...newTrial(participant, nameInRun(name, naming), { clip: clip.fingerprint, startMs, endMs }),
      footage,
      feedbackMs: feedbackMs === null || isCutShort ? null : feedbackMs - startMs,
      attributes: { ...span.attributes, run: String(run) },
      exclusion: span.exclusion ?? (isCutShort ? CUT_SHORT : null),
    };
  });
}

/**
 * The participant's assignment with their new trials shared out by the study's plan. Nobody loses a trial, and the
 * `witness` who was there gets none unless they are the only coder.
 */
export function assignRecorded(
  plan: AssignmentPlan,
  previous: readonly Assignment[],
  recorded: readonly Trial[],
  witness: string,
): Assignment[] {
  const seats = previous.flatMap(({ participant, trials }) =>
    trials.map((seat) => ({ participant, ...seat })),
  );
  const fresh = recorded.filter(({ exclusion }) => exclusion === null);
  const others = plan.coders.filter((coder) => coder !== witness);
  return assignCoders(
    { ...plan, coders: others.length > 0 ? others : plan.coders },
    {
      trials: [...seats.map(({ trial, participant }) => ({ id: trial, participant })), ...fresh],
      previous,
      begun: seats.flatMap(({ trial, coders }) => coders.map((coder) => ({ coder, trial }))),
      away: new Set(),
      gold: [],
      looks: [],
    },
  ).filter(({ participant }) => participant === fresh[0]?.participant);
}

/** The recordings whose trials all belong to one other participant, as that participant's. The code was mistyped. */
export function movedRecordings(recordings: readonly Recording[], trials: readonly Trial[]): Recording[] {
  const owners = group(
    trials,
    ({ footage }) => footage?.clip,
    ({ participant }) => participant,
  );
  return recordings.flatMap((recording) => {
    const [participant = recording.participant, ...others] = owners.get(recording.clip)?.keys() ?? [];
    return others.length > 0 || participant === recording.participant ? [] : { ...recording, participant };
  });
}

export function recordingName(code: string, fingerprint: string): Change {
  return clipNameKind.put({ fingerprint, fileName: recordingFileName(code, fingerprint) });
}

export function recordingFileName(code: string, fingerprint: string): string {
  return `${code} recording ${fingerprint.slice(0, 6)}.mp4`;
}

function nameInRun(name: string, run: number): string {
  return run === 1 ? name : `Run ${run}: ${name}`;
}

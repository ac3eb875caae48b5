import { isTaskTake } from "../dot-task/takes";
import { assignmentKind } from "../records/assignment";
import { clipKind } from "../records/clip";
import { type Codebook, codebookKind } from "../records/codebook";
import { coderKind } from "../records/coder";
import { goldSetKind, goldTaskKind } from "../records/gold";
import { hearingKind } from "../records/hearing";
import { amendmentKind, labelKind } from "../records/label";
import { lookKind } from "../records/look";
import { participantKind } from "../records/participant";
import { studyKind } from "../records/study";
import { studyKeyKind } from "../records/study-key";
import { suggestionKind } from "../records/suggestion";
import { trialKind } from "../records/trial";
import { unassistable } from "./assistance";
import { codableTrials, queueOf, type QueueSources } from "./queue";

const FOR_EVERYONE = [studyKind, studyKeyKind, coderKind, codebookKind, goldSetKind];
/** Keyed by coder first. */
const THEIR_OWN = [labelKind, amendmentKind, hearingKind, lookKind, goldTaskKind];

/**
 * The entities, or leading parts of them, that a coder needs on another machine. This is an allow-list: a kind that
 * is not named here, such as adjudications, gold answers and models, stays behind.
 */
export function workPackage(coder: string, sources: QueueSources, codebooks: readonly Codebook[]): string[] {
  const examples = new Set(codebooks.flatMap(({ cues }) => cues.flatMap((cue) => cue.examples)));
  const queue = queueOf(coder, sources);
  const queued = new Set(queue.map(({ id }) => id));
  const codable = new Set(codableTrials(sources.trials, sources.participants).map(({ id }) => id));
  const assigned = new Set(
    sources.assignments.flatMap(({ trials }) =>
      trials.filter((it) => it.coders.includes(coder)).map((it) => it.trial),
    ),
  );
  const children = new Set(queue.map(({ participant }) => participant));
  // One that has been excluded since an earlier package goes too, so that it leaves their queue, and makes way for
  // the child's next take of it.
  const trials = sources.trials.filter(
    (trial) =>
      queued.has(trial.id) ||
      examples.has(trial.id) ||
      (!codable.has(trial.id) &&
        (assigned.has(trial.id) || (isTaskTake(trial) && children.has(trial.participant)))),
  );
  // Named whether or not they have a suggestion now, so that turning assisted coding off reaches their machine too.
  const barred = unassistable({ ...sources, labels: [] }, null);
  const suggested = [...queued].filter((trial) => !barred.has(trial));
  return [
    ...new Set([
      ...FOR_EVERYONE.map((kind) => kind.entity()),
      // All of them, so that a trial which has gone to someone else leaves this coder's queue.
      assignmentKind.entity(),
      ...THEIR_OWN.map((kind) => kind.entity(coder)),
      ...suggested.map((trial) => suggestionKind.entity(trial)),
      ...trials.flatMap(({ id, participant, footage }) => [
        trialKind.entity(id),
        participantKind.entity(participant),
        ...(footage ? [clipKind.entity(footage.clip)] : []),
      ]),
    ]),
  ];
}

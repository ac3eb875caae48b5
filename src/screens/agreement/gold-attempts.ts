import { group } from "d3-array";
import { readBodies, readRecord, readRecords } from "../../store/reads";
import { type GoldScore, goldSubmission, goldTasksFor, scoreGold } from "../../study/agreement/gold-set";
import { bodies, type Change } from "../../study/record-kind";
import type { Coder } from "../../study/records/coder";
import {
  type GoldAnswer,
  goldAnswerKind,
  type GoldSet,
  goldSetKind,
  type GoldSubmission,
  goldSubmissionKind,
  type GoldTask,
  goldTaskKind,
} from "../../study/records/gold";
import { labelKind } from "../../study/records/label";
import { lookKind } from "../../study/records/look";
import { participantKind } from "../../study/records/participant";
import { type Trial, trialKind } from "../../study/records/trial";
import { codableTrials } from "../../study/video/queue";

export const GOLD_KINDS = [
  goldSetKind,
  goldAnswerKind,
  goldTaskKind,
  goldSubmissionKind,
  labelKind,
  lookKind,
  trialKind,
  participantKind,
];

export interface MarkedTrial {
  trial: Trial;
  answer: GoldAnswer;
  given: GoldSubmission;
}

/** One coder's go at one gold set. Even its score is feedback, so it has none until their answers are fixed. */
export type Attempt = { coder: string; tasks: GoldTask[] } & (
  | { stage: "coding"; finished: number; total: number; hasBegun: boolean }
  | { stage: "answers-elsewhere" }
  | { stage: "to-mark"; submissions: GoldSubmission[] }
  | { stage: "marked"; score: GoldScore; trials: MarkedTrial[] }
);

export interface GoldStanding {
  set: GoldSet;
  answers: GoldAnswer[];
  attempts: Attempt[];
}

/** It reads only the gold trials' records, so it stays quick in a large study. */
export async function readGoldStandings(study: string): Promise<GoldStanding[]> {
  const [sets, tasks] = await Promise.all([readBodies(study, goldSetKind), readBodies(study, goldTaskKind)]);
  return Promise.all(
    sets
      .toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))
      .map(async (set) => {
        const answers = await readBodies(study, goldAnswerKind, set.id);
        const byCoder = group(
          tasks.filter((task) => task.set === set.id),
          (task) => task.coder,
        );
        const attempts = await Promise.all(
          Array.from(byCoder, ([coder, own]) => readAttempt(study, { set, answers }, coder, own)),
        );
        return { set, answers, attempts };
      }),
  );
}

/** Inside a commit: the tasks that enter a coder for a set. */
export async function enrolment(
  study: string,
  { id: coder, name }: Pick<Coder, "id" | "name">,
  answers: readonly GoldAnswer[],
): Promise<Change[]> {
  const history = await Promise.all(
    answers.flatMap(({ trial }) => [
      readRecords(study, labelKind, coder, trial),
      readRecords(study, lookKind, coder, trial),
      readRecords(study, goldTaskKind, coder, trial),
    ]),
  );
  const tasks = goldTasksFor(coder, answers, bodies<{ coder: string; trial: string }>(history.flat()));
  if (tasks.length === 0)
    throw new Error(`${name} has already met every trial of this set, so it cannot test them.`);
  return tasks.map((task) => goldTaskKind.put(task));
}

async function readAttempt(
  study: string,
  { set, answers }: Omit<GoldStanding, "attempts">,
  coder: string,
  tasks: GoldTask[],
): Promise<Attempt> {
  const all = await Promise.all(tasks.map((task) => readProgress(study, task)));
  // A trial that was excluded later is no longer in the coder's queue, but a mark already given for it stands.
  const due = all.filter(({ fixed, isCodable }) => fixed || isCodable);
  const submissions = due.flatMap(({ fixed, current }) => fixed ?? current ?? []);
  if (due.length === 0 || submissions.length < due.length) {
    const hasBegun = all.some((each) => each.hasBegun);
    return { coder, tasks, stage: "coding", finished: submissions.length, total: due.length, hasBegun };
  }
  if (answers.length === 0) return { coder, tasks, stage: "answers-elsewhere" };
  if (due.some(({ fixed }) => !fixed)) return { coder, tasks, stage: "to-mark", submissions };
  const trials = due.flatMap(({ trial, fixed }) => {
    const answer = answers.find((each) => each.trial === trial?.id);
    return trial && answer && fixed ? [{ trial, answer, given: fixed }] : [];
  });
  return { coder, tasks, stage: "marked", score: scoreGold(set, trials), trials };
}

async function readProgress(study: string, task: GoldTask) {
  const [trial, participant, labels, look, fixed] = await Promise.all([
    readRecord(study, trialKind, task.trial),
    readRecord(study, participantKind, task.participant),
    readRecords(study, labelKind, task.coder, task.trial),
    readRecord(study, lookKind, task.coder, task.trial),
    readRecord(study, goldSubmissionKind, task.coder, task.trial),
  ]);
  const consents = participant !== null && participant.body.consent !== "none";
  return {
    trial: consents ? trial?.body : undefined,
    isCodable: trial && participant && codableTrials([trial.body], [participant.body]).length > 0,
    hasBegun: labels.length > 0,
    current: goldSubmission(task, bodies(labels), look?.body ?? null),
    fixed: fixed?.body,
  };
}

import * as z from "zod";
import { RecordKind } from "../record-kind";
import { markSchema } from "./label";

const set = z.object({
  id: z.string(),
  name: z.string().min(1),
  /** From 0 to 1. The score on cues and the score on the overall label must each reach it. */
  passMark: z.number().min(0).max(1),
});

const onTrial = { set: z.string(), trial: z.string(), participant: z.string() };
/** Marks by cue id, and the muted pass's overall label. */
const codes = { marks: z.record(z.string(), markSchema), level: z.string().nullable() };

const answer = z.object({ ...onTrial, ...codes });
const task = z.object({ ...onTrial, coder: z.string() });
const submission = z.object({
  ...task.shape,
  ...codes,
  /** False where the coder had a model's suggestions, or looked at the trial's other labels first. */
  independent: z.boolean(),
});

export type GoldSet = z.infer<typeof set>;
/** The right answer to one trial of a gold set. It never goes into a work package. */
export type GoldAnswer = z.infer<typeof answer>;
/** A trial that a coder codes to qualify. Their labels on it count neither for reliability nor for final labels. */
export type GoldTask = z.infer<typeof task>;
/** What the coder had answered when the set was marked. No later edit changes the score. */
export type GoldSubmission = z.infer<typeof submission>;

export const goldSetKind = new RecordKind({
  name: "gold-set",
  version: 1,
  reach: "shared",
  schema: set,
  key: (goldSet) => [goldSet.id],
});

export const goldAnswerKind = new RecordKind({
  name: "gold-answer",
  version: 1,
  reach: "shared",
  schema: answer,
  key: (goldAnswer) => [goldAnswer.set, goldAnswer.trial],
  participant: (goldAnswer) => goldAnswer.participant,
});

const perCoderAndTrial = {
  version: 1,
  reach: "shared",
  key: (goldTask: GoldTask) => [goldTask.coder, goldTask.trial],
  participant: (goldTask: GoldTask) => goldTask.participant,
} as const;

export const goldTaskKind = new RecordKind<GoldTask>({
  name: "gold-task",
  schema: task,
  ...perCoderAndTrial,
});

export const goldSubmissionKind = new RecordKind<GoldSubmission>({
  name: "gold-submission",
  schema: submission,
  ...perCoderAndTrial,
});

/** A test of whether a label, or anything else of one coder on one trial, was given for qualification. */
export function givenForQualification(
  tasks: readonly GoldTask[],
): (label: { coder: string; trial: string }) => boolean {
  const keys = new Set(tasks.map(({ coder, trial }) => `${coder}/${trial}`));
  return ({ coder, trial }) => keys.has(`${coder}/${trial}`);
}

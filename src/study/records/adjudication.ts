import * as z from "zod";
import { RecordKind } from "../record-kind";

const vote = z.object({ coder: z.string(), value: z.string() });

const decision = z.object({
  /** A dimension's id; for a trial, `cue:ID`, `level:muted` or `level:unmuted`. */
  item: z.string(),
  /** Null leaves the item without a final value. */
  value: z.string().nullable(),
  /** The codes that the lead had in front of them, so that one that arrives later reopens the item. */
  seen: z.array(vote),
});

const decided = { participant: z.string(), decisions: z.array(decision), note: z.string() };

const ofTrial = z.object({
  ...decided,
  trial: z.string(),
  /** The coder whose timed events and transcript come first. */
  detailsFrom: z.string().nullable(),
});

/** `lesson` and `number` name any one of the observations that were matched. */
const ofObservation = z.object({ ...decided, lesson: z.string(), number: z.int() });

export type Vote = z.infer<typeof vote>;
export type Decision = z.infer<typeof decision>;
export type TrialAdjudication = z.infer<typeof ofTrial>;
export type ObservationAdjudication = z.infer<typeof ofObservation>;

export const trialAdjudicationKind = new RecordKind({
  name: "trial-adjudication",
  version: 1,
  reach: "shared",
  schema: ofTrial,
  key: (adjudication) => [adjudication.trial],
  participant: (adjudication) => adjudication.participant,
});

export const observationAdjudicationKind = new RecordKind({
  name: "observation-adjudication",
  version: 1,
  reach: "shared",
  schema: ofObservation,
  key: ({ lesson, number, participant }) => [lesson, number, participant],
  participant: (adjudication) => adjudication.participant,
});

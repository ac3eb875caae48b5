import * as z from "zod";
import { derivedId, naturalKey } from "../ids";
import { RecordKind } from "../record-kind";

/** From `startMs` up to, but not including, `endMs` of the clip with that fingerprint. */
const footage = z.object({ clip: z.string(), startMs: z.number(), endMs: z.number() });

const schema = z.object({
  id: z.string(),
  participant: z.string(),
  /** Its number or name among the participant's trials. Two trials with the same one are a repeat. */
  name: z.string().min(1),
  /** Null where a trial is known but its video is missing. */
  footage: footage.nullable(),
  /** When the task told the child right or wrong, from the trial's start. */
  feedbackMs: z.number().nullable(),
  /** Condition, difficulty, correctness and any other column. Hidden from coders until they finish the trial. */
  attributes: z.record(z.string(), z.string()),
  /** Why the trial is left out of coding and results. */
  exclusion: z.string().nullable(),
});

export type Footage = z.infer<typeof footage>;
export type Trial = z.infer<typeof schema>;

export const trialKind = new RecordKind({
  name: "trial",
  version: 1,
  reach: "shared",
  schema,
  key: (trial) => [trial.id],
  participant: (trial) => trial.participant,
});

/**
 * The id follows from the footage, so two devices that number a child's clips differently can never mix up their
 * labels. Without footage it follows from the participant and the name.
 */
export function newTrial(participant: string, name: string, footage: Footage | null): Trial {
  const id = footage
    ? derivedId("trial", footage.clip, footage.startMs, footage.endMs)
    : derivedId("trial", participant, naturalKey(name));
  return { id, participant, name, footage, feedbackMs: null, attributes: {}, exclusion: null };
}

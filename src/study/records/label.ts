import * as z from "zod";
import { RecordKind } from "../record-kind";
import { type Pass, passSchema } from "./codebook";
import type { Trial } from "./trial";

export const markSchema = z.enum(["present", "absent", "cannot-see"]);

/** Times count from the trial's start. */
const span = { id: z.string(), onsetMs: z.number(), offsetMs: z.number() };
const timedEvent = z.object({ ...span, cue: z.string() });
const utterance = z.object({ ...span, speaker: z.enum(["child", "adult"]), text: z.string() });

const schema = z.object({
  coder: z.string(),
  trial: z.string(),
  participant: z.string(),
  pass: passSchema,
  codebookVersion: z.int(),
  /** A draft is work in progress, and counts nowhere. */
  stage: z.enum(["draft", "finished"]),
  /** By cue id. A cue that is not there was not coded. */
  marks: z.record(z.string(), markSchema),
  /** The id of the overall label's level. */
  level: z.string().nullable(),
  events: z.array(timedEvent),
  transcript: z.array(utterance),
  note: z.string(),
  flagged: z.boolean(),
  /** The coder saw a model's suggestions. */
  assisted: z.boolean(),
});

export type Mark = z.infer<typeof markSchema>;
export type TimedEvent = z.infer<typeof timedEvent>;
export type Utterance = z.infer<typeof utterance>;
/** What one coder recorded in one pass over one trial. */
export type Label = z.infer<typeof schema>;

const perPass = {
  version: 1,
  reach: "shared",
  schema,
  key: (label: Label) => [label.coder, label.trial, label.pass],
  participant: (label: Label) => label.participant,
} as const;

export const labelKind = new RecordKind({ name: "label", ...perPass });

/**
 * A change to a locked label, made after hearing the sound or seeing the trial's other labels. Results use it;
 * reliability uses the label that it amends.
 */
export const amendmentKind = new RecordKind({ name: "amendment", ...perPass });

/** A finished pass that holds nothing yet, for whatever makes labels other than by coding. */
export function blankLabel(
  coder: string,
  trial: Pick<Trial, "id" | "participant">,
  pass: Pass,
  codebookVersion: number,
): Label {
  return {
    coder,
    trial: trial.id,
    participant: trial.participant,
    pass,
    codebookVersion,
    stage: "finished",
    marks: {},
    level: null,
    events: [],
    transcript: [],
    note: "",
    flagged: false,
    assisted: false,
  };
}

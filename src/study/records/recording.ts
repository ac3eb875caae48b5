import * as z from "zod";
import { RecordKind } from "../record-kind";

const schema = z.object({ clip: z.string(), participant: z.string(), startedAtMs: z.number() });

/** A clip that was recorded in the app. It says whom the clip shows even where no trial does. */
export type Recording = z.infer<typeof schema>;

export const recordingKind = new RecordKind({
  name: "recording",
  version: 1,
  reach: "shared",
  schema,
  key: (recording) => [recording.clip],
  participant: (recording) => recording.participant,
});

/** A recording of which this browser holds the only copy. */
export const unsavedRecordingKind = new RecordKind({
  name: "unsaved-recording",
  version: 1,
  reach: "local",
  schema,
  key: (recording) => [recording.clip],
  participant: (recording) => recording.participant,
});

/** Its times count from the recording's first frame. */
const span = z.object({
  name: z.string().min(1),
  startMs: z.number(),
  /** Null while it is under way. */
  endMs: z.number().nullable(),
  feedbackMs: z.number().nullable(),
  attributes: z.record(z.string(), z.string()),
  exclusion: z.string().nullable(),
});

const draft = z.object({
  /** Also the name of its file. */
  id: z.string(),
  participant: z.string(),
  /** The coder who made it, and so saw the child. */
  coder: z.string(),
  startedAtMs: z.number(),
  spans: z.array(span),
  /** Set once the study has its clip and trials, and all that is left is to move `file` among the copies. */
  added: z.object({ clip: z.string(), file: z.string() }).nullable(),
});

export type RecordedSpan = z.infer<typeof span>;

/** A recording that is under way, or that a crash cut short. */
export type RecordingDraft = z.infer<typeof draft>;

export const recordingDraftKind = new RecordKind({
  name: "recording-draft",
  version: 1,
  reach: "local",
  schema: draft,
  key: ({ id }) => [id],
  participant: ({ participant }) => participant,
});

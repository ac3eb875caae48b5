import * as z from "zod";
import { RecordKind } from "../record-kind";

const schema = z.object({
  coder: z.string(),
  trial: z.string(),
  participant: z.string(),
  /** The `codesDigest` of the muted label as it stood. A device that has not heard of this can still change that label. */
  mutedDigest: z.string(),
});

/** A coder opened a trial's unmuted pass. It is stored before any sound plays, and locks their muted label. */
export type Hearing = z.infer<typeof schema>;

export const hearingKind = new RecordKind({
  name: "hearing",
  version: 1,
  reach: "shared",
  schema,
  key: (hearing) => [hearing.coder, hearing.trial],
  participant: (hearing) => hearing.participant,
});

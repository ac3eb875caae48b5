import * as z from "zod";
import { RecordKind } from "../record-kind";

const schema = z.object({
  participant: z.string(),
  /** The fingerprints of the recordings that show them. */
  clips: z.array(z.string()),
  /** Those that were theirs by mistake and are now another child's. A device with part of the study may not know. */
  spared: z.array(z.string()).optional(),
  /** The ids of revisions that are about them without naming them: their clips, and what was first filed under another child. */
  revisions: z.array(z.string()).optional(),
});

/** The marker of a withdrawn consent. It is not itself one of the participant's records, so it outlives them. */
export type Withdrawal = z.infer<typeof schema>;

export const withdrawalKind = new RecordKind({
  name: "withdrawal",
  version: 1,
  reach: "shared",
  schema,
  key: (withdrawal) => [withdrawal.participant],
});

/** This device has erased what it held of a withdrawn participant. */
export const erasureKind = new RecordKind({
  name: "erasure",
  version: 1,
  reach: "local",
  schema: z.object({ participant: z.string() }),
  key: (erasure) => [erasure.participant],
});

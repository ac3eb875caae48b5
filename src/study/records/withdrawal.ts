import * as z from "zod";
import { RecordKind } from "../record-kind";

/** `clips` are the fingerprints of the recordings that show them. */
const schema = z.object({ participant: z.string(), clips: z.array(z.string()) });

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

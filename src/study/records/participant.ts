import * as z from "zod";
import { naturalKey } from "../ids";
import { RecordKind } from "../record-kind";

/** From the narrowest to the widest. */
export const CONSENT_LEVELS = ["none", "private", "scientific", "public"] as const;

const schema = z.object({
  id: z.string().min(1),
  /** The study code. It stands for the child everywhere, exports included. */
  code: z.string().min(1),
  /** `none`: not to be observed. `private`: the team only. The others say who may see recordings. */
  consent: z.enum(CONSENT_LEVELS),
  /** A lead or an import gave the consent, so no later import may widen it. */
  consentStated: z.literal(true).optional(),
  /** Columns of the lab's own table, such as age and gender. Never a name or a birthdate. */
  attributes: z.record(z.string(), z.string()),
  /** The consent was assumed, so one that was stated on another device wins a merge. */
  provisional: z.literal(true).optional(),
});

export type Participant = z.infer<typeof schema>;

export const participantKind = new RecordKind({
  name: "participant",
  version: 1,
  reach: "shared",
  schema,
  key: (participant) => [participant.id],
  participant: (participant) => participant.id,
});

/** The id follows from the study code, so a child added on two devices is one child after a merge. */
export function newParticipant(code: string): Participant {
  return { id: naturalKey(code), code: code.trim(), consent: "private", attributes: {} };
}

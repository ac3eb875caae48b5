import type { Current } from "../record-kind";
import type { Participant } from "../records/participant";

/** Why a whole trial or observation has no final label. */
export type LeftOutReason =
  | "no-consent"
  | "conflict"
  | "excluded"
  | "repeated"
  | "practice"
  | "qualification"
  | "not-coded";

/** For a participant's id, what keeps their records out of results. One who is not in the study has no consent. */
export function consentGaps(
  participants: readonly Current<Participant>[],
): (participant: string) => LeftOutReason | null {
  const byId = new Map(participants.map((record) => [record.body.id, record]));
  return (id) => {
    const participant = byId.get(id);
    if (!participant || participant.body.consent === "none") return "no-consent";
    return participant.conflict ? "conflict" : null;
  };
}

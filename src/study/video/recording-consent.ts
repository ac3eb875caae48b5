import { looksLikeCode } from "../child-codes";
import { naturalKey } from "../ids";
import { CONSENT_LEVELS, newParticipant, type Participant } from "../records/participant";

export interface ConsentGiven {
  code: string;
  consent: Participant["consent"];
  /** The adult confirmed that the parent has agreed to more than the study has on record. */
  isWideningConfirmed: boolean;
}

/** The participant's record with the consent that was just given. Throws where it may not be stored. */
export function withConsent(
  given: ConsentGiven,
  stored: Participant | undefined,
  withdrawn: ReadonlySet<string>,
): Participant {
  const { code, consent } = given;
  if (withdrawn.has(naturalKey(code)))
    throw new Error(`${code.trim()} has been withdrawn, and cannot be recorded.`);
  if (!stored) checkNewCode(code);
  if (widens(stored, consent) && !given.isWideningConfirmed)
    throw new Error("This is wider than the consent on record. Confirm that the parent has agreed to it.");
  const { provisional: _, ...participant } = stored ?? newParticipant(code);
  return { ...participant, consent, consentStated: true };
}

export function checkNewCode(code: string): void {
  if (!looksLikeCode(code))
    throw new Error(
      "Give a study code such as P01. A name or a birthdate would go into every bundle and export.",
    );
}

/** Nobody is given "none" by assumption, so it counts as stated. */
export function widens(stored: Participant | undefined, consent: Participant["consent"]): boolean {
  if (!stored || !(stored.consentStated || stored.consent === "none")) return false;
  return CONSENT_LEVELS.indexOf(consent) > CONSENT_LEVELS.indexOf(stored.consent);
}

/** Why a participant may not be recorded, or null if they may. One who was withdrawn has no record. */
export function recordingRefusal(participant: Participant | undefined): string | null {
  if (!participant) return "This participant has been withdrawn or removed, and cannot be recorded.";
  if (participant.consent === "none") return `${participant.code} has no consent to be recorded.`;
  return participant.consentStated ? null : `Record the consent of ${participant.code} first.`;
}

import { derivedId, naturalKey } from "./ids";
import type { Identity } from "./records/identity";
import type { Participant } from "./records/participant";

/** "P01", "sub-007" and "1023" are study codes. "emma4" may be a name, and "20190304" a birthdate. */
export function looksLikeCode(text: string): boolean {
  return /^([a-z]{0,2}|sub|subj|subject|child|participant|ppt|pid)[-_ ]?\d{1,5}[a-z]?$|^C-[\da-f]{8}$/i.test(
    text.trim(),
  );
}

/** From a code in the study, or a name that this device knows, to that participant's code. */
export function knownCodes(
  participants: readonly Participant[],
  identities: readonly Identity[],
): Map<string, string> {
  const codes = new Map(participants.map(({ id, code }) => [id, code]));
  const named = identities.flatMap(({ name, participant }): [string, string][] => {
    const code = codes.get(participant);
    return code ? [[naturalKey(name), code]] : [];
  });
  return new Map([...named, ...codes]);
}

/** The salt is never stored: without one, anyone with a bundle could try a list of first names against the codes. */
export function derivedCode(name: string, salt: string): string {
  return `C-${derivedId(salt, naturalKey(name)).slice(0, 8).toUpperCase()}`;
}

export function isDerivedCode(code: string): boolean {
  return /^C-[\dA-F]{8}$/.test(code);
}

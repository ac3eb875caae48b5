import { hashText, naturalKey } from "./ids";
import type { Identity } from "./records/identity";
import type { Participant } from "./records/participant";

/** No vowels, so a code spells no word or month, and nothing that is misread as a digit. */
const LETTERS = "BCDFGHJKMNPQRSTVWXZ";
const CHARACTERS = `${LETTERS}23456789`;
/** Video studies may also hold codes of the first release's form, "C-1A2B3C4D". */
const DERIVED_CODE = new RegExp(`^([${LETTERS}][${CHARACTERS}]{3}-[${CHARACTERS}]{4}|C-[\\dA-F]{8})$`, "i");
const NUMBERED_CODE = /^([a-z]{0,2}|sub|subj|subject|child|participant|ppt|pid)[-_ ]?\d{1,5}[a-z]?$/i;

/** "P01", "sub-007" and "1023" are study codes. "emma4" may be a name, and "20190304" a birthdate. */
export function looksLikeCode(text: string): boolean {
  return NUMBERED_CODE.test(text.trim()) || isDerivedCode(text.trim());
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

/**
 * A study code such as "K7QD-M2XB", the same on every device that knows the same parts. It starts with a letter, so a
 * spreadsheet keeps it as text. Changing this would part the children of existing studies from their names.
 *
 * Whoever has the salt can try names against the codes, so it is a study key or a value that is never stored.
 */
export function derivedCode(salt: string, ...parts: string[]): string {
  let rest = BigInt(`0x${hashText(JSON.stringify(["student", salt, ...parts]))}`);
  let code = "";
  for (let place = 0; place < 8; place++) {
    const alphabet = place === 0 ? LETTERS : CHARACTERS;
    code += alphabet[Number(rest % BigInt(alphabet.length))];
    rest /= BigInt(alphabet.length);
  }
  return `${code.slice(0, 4)}-${code.slice(4)}`;
}

export function isDerivedCode(code: string): boolean {
  return DERIVED_CODE.test(code);
}

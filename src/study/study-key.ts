import { derivedCode } from "./child-codes";
import { derivedId, naturalKey, randomId } from "./ids";
import type { Change } from "./record-kind";
import { heldKeyKind, studyKeyKind } from "./records/study-key";

export interface HeldKey {
  check: string;
  secret: string;
}

/** What one device has to make study codes with. */
export interface Keyring {
  study: string;
  /** Of the study's own key. Undefined while it has none. */
  check: string | undefined;
  held: readonly [HeldKey, ...HeldKey[]];
}

/** Sixteen characters that can be read out, 75 bits in all. */
export function newKey(): HeldKey {
  return keyFrom(`${derivedCode(randomId())}${derivedCode(randomId())}`);
}

/** The records that make this the study's key. Codes that exist stay as they are. */
export function adoptKey(key: HeldKey): Change[] {
  return [heldKeyKind.put(key), studyKeyKind.put({ check: key.check })];
}

/** The record of a key that someone typed, in any letter case and with any spacing. */
export function enterKey(typed: string, check: string): Change {
  const key = keyFrom(typed);
  if (key.check !== check) throw new Error("That is not this study's key. Check each of its 16 characters.");
  return heldKeyKind.put(key);
}

/** Without the key, this device cannot tell whether a name that it does not know is already in the study. */
export function lacksKey({ check, held }: { check: string | undefined; held: readonly HeldKey[] }): boolean {
  return check !== undefined && !held.some((key) => key.check === check);
}

/** An import does not go on without the key: it would add again the children and lessons that it cannot recognise. */
export function requireKey(keyring: Keyring): void {
  if (!lacksKey(keyring)) return;
  throw new Error(
    "This device lacks the study key, so it cannot tell whether the study already has the children, lessons or trials " +
      "that this file names. Enter the key under Data > Back up and merge, then import again.",
  );
}

/**
 * What a name may have been hashed with, starting with the one to use now. A study from before study keys used its
 * id. That is in every bundle, so it only ever finds what is there.
 */
export function saltsOf(keyring: Keyring): string[] {
  const inUse = keyInUse(keyring);
  const keys = [inUse, ...keyring.held.filter((key) => key !== inUse)];
  return [...keys.map(({ secret }) => secret), keyring.study];
}

/** Every code that these parts of a name may have been given. */
export function possibleCodes(keyring: Keyring, ...parts: string[]): string[] {
  return saltsOf(keyring).map((salt) => derivedCode(salt, ...parts));
}

/** The code that a participant already has for these parts, or else a new one. */
export function codeFor(
  keyring: Keyring,
  participants: { has: (id: string) => boolean },
  ...parts: string[]
): string {
  const codes = possibleCodes(keyring, ...parts);
  return codes.find((code) => participants.has(naturalKey(code))) ?? codes[0]!;
}

/** What goes with a new code: in a study with no key, the one that made it becomes the study's. */
export function keyChanges(keyring: Keyring): Change[] {
  return keyring.check === undefined ? adoptKey(keyInUse(keyring)) : [];
}

function keyInUse({ check, held }: Keyring): HeldKey {
  return held.find((key) => key.check === check) ?? held[0];
}

function keyFrom(text: string): HeldKey {
  const characters = naturalKey(text)
    .toUpperCase()
    .replaceAll(/[^\p{L}\p{N}]/gu, "");
  const secret = characters.replaceAll(/.{4}(?=.)/g, "$&-");
  return { check: derivedId("study key", secret), secret };
}

import { derivedCode } from "./child-codes";
import { derivedId, naturalKey, randomId } from "./ids";
import type { Change } from "./record-kind";
import { type HeldKey, heldKeyKind, type StudyKey, studyKeyKind } from "./records/study-key";

/** The study's keys in the order of their checks, and the secrets that one device holds. */
export interface Keyring {
  study: string;
  keys: readonly StudyKey[];
  held: readonly HeldKey[];
}

/** The name of the error that `requireKey` throws. Unlike a class, it survives the way out of a worker. */
export const MISSING_KEY = "MissingKeyError";

/** Sixteen characters that can be read out, 75 bits in all. */
export function newKey(): HeldKey {
  return keyFrom(`${derivedCode(randomId())}${derivedCode(randomId())}`);
}

/** The records that make this a key of the study. */
export function adoptKey(key: HeldKey): Change[] {
  return [heldKeyKind.put(key), studyKeyKind.put({ check: key.check, isRetired: false })];
}

/** The record of a key that someone typed, in any letter case and with any spacing. */
export function enterKey({ keys }: Keyring, typed: string): Change {
  const key = keyFrom(typed);
  if (keys.some(({ check }) => check === key.check)) return heldKeyKind.put(key);
  throw new Error("That is not this study's key. Check each of its 16 characters.");
}

/** Gives up the keys that this device lacks, and makes one if that leaves none. Codes that exist stay as they are. */
export function renewKey(keyring: Keyring): Change[] {
  const lost = missingKeys(keyring).map((key) => studyKeyKind.put({ ...key, isRetired: true }));
  return [...lost, ...(keyInUse(keyring) ? [] : adoptKey(newKey()))];
}

/** What goes with a code that was made without the study's key, so that other devices know that they cannot find it. */
export function stopgapChanges(keyring: Keyring): Change[] {
  const [stopgap] = keyInUse(keyring) ? [] : keyring.held;
  return stopgap ? [studyKeyKind.put({ check: stopgap.check, isRetired: true })] : [];
}

export function hasKey({ keys }: Keyring): boolean {
  return keys.some(({ isRetired }) => !isRetired);
}

/** The study's keys that this device does not hold, retired ones too. */
export function missingKeys({ keys, held }: Keyring): StudyKey[] {
  return keys.filter((key) => !held.some(({ check }) => check === key.check));
}

/** Whether this device cannot give a name the code that another would, or tell that it has one already. */
export function lacksKey(keyring: Keyring): boolean {
  return !keyInUse(keyring) || missingKeys(keyring).some(({ isRetired }) => !isRetired);
}

/** An import does not go on without the key: it would add again the children and lessons that it cannot recognise. */
export function requireKey(keyring: Keyring): void {
  if (!lacksKey(keyring)) return;
  const step = hasKey(keyring) ? "Enter" : "Make";
  const error = new Error(
    "Without the study key, this device cannot tell whether the study already has the children, lessons or trials " +
      `that this file names. ${step} the key under Data > Back up and merge.`,
  );
  throw Object.assign(error, { name: MISSING_KEY });
}

/**
 * What a name may have been hashed with, starting with the one to use now. A study from before study keys used its
 * id. That is in every bundle, so it only ever finds what is there.
 */
export function saltsOf(keyring: Keyring): string[] {
  const keys = new Set([keyInUse(keyring) ?? [], keyring.held].flat());
  return [...Array.from(keys, ({ secret }) => secret), keyring.study];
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
  if (keyring.held.length === 0) throw new Error("This device has no key to make a study code with.");
  const codes = possibleCodes(keyring, ...parts);
  return codes.find((code) => participants.has(naturalKey(code))) ?? codes[0]!;
}

function keyInUse({ keys, held }: Keyring): HeldKey | undefined {
  return keys.flatMap(({ check, isRetired }) => held.filter((key) => !isRetired && key.check === check))[0];
}

function keyFrom(text: string): HeldKey {
  const characters = naturalKey(text)
    .toUpperCase()
    .replaceAll(/[^\p{L}\p{N}]/gu, "");
  const secret = characters.replaceAll(/.{4}(?=.)/g, "$&-");
  return { check: derivedId("study key", secret), secret };
}

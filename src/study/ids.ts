import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";

/** 128 bits of SHA-256. Synchronous, because awaiting Web Crypto would end an IndexedDB transaction. */
export function hashText(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)).subarray(0, 16));
}

export function randomId(): string {
  return bytesToHex(randomBytes(8));
}

/** What two people typing the same name or code have in common: letter case and spacing do not count. */
export function naturalKey(text: string): string {
  return text.toWellFormed().normalize("NFKC").trim().replaceAll(/\s+/g, " ").toLowerCase();
}

/** An id that is the same on every device that derives it from the same parts. */
export function derivedId(...parts: (string | number)[]): string {
  return hashText(JSON.stringify(parts)).slice(0, 16);
}

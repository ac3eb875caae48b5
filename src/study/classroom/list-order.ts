import { pairs } from "d3-array";
import { nameKey } from "../names";
import { naturalOrder } from "../natural-order";

/** Fewer names are too often in order by chance. */
const FEWEST_NAMES = 6;
const SHARE_IN_ORDER = 0.8;

/**
 * Whether a class list runs by first or last name, apart from a few late entries or a second block. Seats numbered in
 * that order would tell anyone who knows the class which code is whose. "Student 1", "Student 2" are not names.
 */
export function isAlphabetical(names: readonly string[]): boolean {
  const words = names.map((name) => nameKey(name).match(/[\p{L}\p{M}'-]+/gu) ?? []);
  const asWritten = names.map((name) => name.replaceAll(/\d/g, "").trim().toLowerCase());
  const spellings = [
    asWritten,
    words.map((own) => own.join(" ")),
    words.map((own) => own.toReversed().join(" ")),
    words.map((own) => own.slice(1).join(" ")),
  ];
  return spellings.some((spelt) => {
    const steps = pairs(spelt.filter(Boolean), naturalOrder).filter((step) => step !== 0);
    const rising = steps.filter((step) => step < 0).length;
    const inOrder = Math.max(rising, steps.length - rising);
    return steps.length >= FEWEST_NAMES - 1 && inOrder >= SHARE_IN_ORDER * steps.length;
  });
}

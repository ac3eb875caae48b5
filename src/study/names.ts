import { naturalKey } from "./ids";

const NAME_SUFFIX = /^(jr|sr|ii|iii|iv)\.?$/;

/** What the ways of writing one name share: "Lee, Sam" is "sam lee". Accents count, since they can tell children apart. */
export function nameKey(name: string): string {
  const parts = naturalKey(name)
    .replaceAll(/[‘’`ʼ]/g, "'")
    .replaceAll(/\p{Pd}/gu, "-")
    .replaceAll(/\p{Cf}/gu, "")
    .split(",")
    .map((part) => part.trim());
  const [family = "", ...given] = parts.filter((part) => !NAME_SUFFIX.test(part));
  const suffixes = parts.filter((part) => NAME_SUFFIX.test(part));
  return naturalKey([...given, family, ...suffixes].join(" ").replaceAll(".", " "));
}

/** Whether one name could be a correction of the other. A missing name contradicts nothing. */
export function namesOverlap(first: string, second: string): boolean {
  const words = (name: string): string[] => nameKey(name).split(/[ -]/);
  return !first || !second || words(first).some((word) => words(second).includes(word));
}

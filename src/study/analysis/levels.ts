import { bisectRight, quantileSorted, sort } from "d3-array";
import { isMissing } from "../missing";
import { naturalOrder } from "../natural-order";

/** A column's values, sorted into named levels. */
export interface Levels {
  names: string[];
  /** Null for a value that is empty or could not be read. */
  of: (value: string) => number | null;
}

/** A column with more numbers than this is cut at its quartiles. */
const MOST_NUMBERS = 12;

/** Spellings that differ only in case, spaces or hyphens are one level. */
export function plainLevels(values: readonly string[]): Levels {
  const distinct = [...new Set(values)].filter((value) => !isMissing(value.trim()));
  const numbers = distinct.flatMap((value) => numberIn(value) ?? []);
  if (numbers.length < distinct.length) {
    const ranks = new Map(
      distinct
        .map(spelling)
        .sort(naturalOrder)
        .map((key, rank) => [key, rank]),
    );
    return rankedLevels(distinct, (value) => ranks.get(spelling(value)) ?? null);
  }
  return new Set(numbers).size > MOST_NUMBERS ? quartiles(values) : rankedLevels(distinct, numberIn);
}

/** A level for each rank, lowest first, named as the first value that has it. */
export function rankedLevels(
  values: readonly string[],
  rankOf: (value: string) => number | null,
  nameOf: (rank: number, value: string) => string = (_, value) => value.trim(),
): Levels {
  const ranks = new Map([...new Set(values)].map((value) => [value, rankOf(value)]));
  const named = new Map<number, string>();
  for (const [value, rank] of ranks)
    if (rank !== null && !named.has(rank)) named.set(rank, nameOf(rank, value));
  const inOrder = sort(named, ([rank]) => rank);
  const levels = new Map<number | null | undefined, number>(inOrder.map(([rank], level) => [rank, level]));
  return { names: inOrder.map(([, name]) => name), of: (value) => levels.get(ranks.get(value)) ?? null };
}

/** With a decimal point or a decimal comma. */
export function numberIn(text: string): number | null {
  return /^\s*[-+]?(\d+[.,]?\d*|[.,]\d+)\s*$/.test(text) ? Number(text.replace(",", ".")) : null;
}

/** A hyphen counts only between letters: "-1" is not "1". */
export function spelling(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll(/(?<=\p{L})-(?=\p{L})|[\s_]/gu, "");
}

function quartiles(values: readonly string[]): Levels {
  const numbers = sort(values.flatMap((value) => numberIn(value) ?? []));
  const cuts = [0.25, 0.5, 0.75].map((share) => quantileSorted(numbers, share)!);
  const quarterOf = (value: string): number | null => {
    const number = numberIn(value);
    return number === null ? null : bisectRight(cuts, number);
  };
  return rankedLevels(values, quarterOf, (quarter) => {
    const inside = numbers.filter((number) => bisectRight(cuts, number) === quarter);
    return [...new Set([inside[0], inside.at(-1)])].join(" to ");
  });
}

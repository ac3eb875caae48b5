import type { Mark } from "./records/label";

/** How often each code was given. `of` counts only what could be judged: never `?`, cannot see or not coded. */
export interface Shares {
  name: string;
  codes: { name: string; count: number; of: number }[];
}

type Named = { id: string; name: string };

export function codeShares(
  name: string,
  codes: readonly Named[],
  given: readonly (string | null | undefined)[],
): Shares {
  const counts = codes.map(({ id }) => given.filter((code) => code === id).length);
  const of = counts.reduce((total, count) => total + count, 0);
  return { name, codes: codes.map((code, index) => ({ name: code.name, count: counts[index] ?? 0, of })) };
}

export function cueShares(cues: readonly Named[], trials: readonly Record<string, Mark>[]): Shares {
  const codes = cues.map(({ id, name }) => {
    const count = (mark: Mark): number => trials.filter((marks) => marks[id] === mark).length;
    return { name, count: count("present"), of: count("present") + count("absent") };
  });
  return { name: "Cues", codes };
}

/** Adjusted p-values, in the order given. A null is a test that could not be made, and is no part of the family. */
export function benjaminiHochberg(pValues: readonly (number | null)[]): (number | null)[] {
  const largestFirst = pValues
    .flatMap((p, index) => (p === null ? [] : { p, index }))
    .sort((a, b) => b.p - a.p);
  const adjusted = pValues.map((): number | null => null);
  let least = 1;
  for (const [place, { p, index }] of largestFirst.entries()) {
    least = Math.min(least, (p * largestFirst.length) / (largestFirst.length - place));
    adjusted[index] = least;
  }
  return adjusted;
}

import { cumsum, sum } from "d3-array";
import { NOTHING_IN_COMMON, SINGLE_CODE } from "./cohen-kappa";
import { againstTheRest, margins } from "./confusion-table";
import { type Estimate, estimate, undefinedBecause } from "./estimate";
import type { Tally } from "./tally";

const SINGLE_CATEGORY = undefinedBecause("The scale has only one category.");
const NEVER_USED = undefinedBecause("Nobody used this code on a unit that two coders coded.");

/** The mean share of agreeing pairs of coders in a unit, from 0 to 1. */
export function percentAgreement({ paired, pairShares }: Tally): Estimate {
  if (paired === 0) return NOTHING_IN_COMMON;
  return estimate(sum(pairShares, (cells, category) => cells[category]) / paired);
}

/** Fleiss' kappa (1971), in Gwet's form, which lets the number of ratings vary. Scott's pi for two coders. */
export function fleissKappa(tally: Tally): Estimate {
  if (tally.paired > 0 && usesOneCode(tally.shares)) return SINGLE_CODE;
  return beyondChance(
    tally,
    sum(prevalences(tally), (share) => share ** 2),
  );
}

/** Gwet's AC1 (2008). */
export function gwetAc1(tally: Tally): Estimate {
  const categories = tally.shares.length;
  if (tally.paired > 0 && categories < 2) return SINGLE_CATEGORY;
  return beyondChance(tally, sum(prevalences(tally), (share) => share * (1 - share)) / (categories - 1));
}

/** Prevalence- and bias-adjusted kappa: chance is one over the number of categories. */
export function pabak(tally: Tally): Estimate {
  const categories = tally.shares.length;
  if (tally.paired > 0 && categories < 2) return SINGLE_CATEGORY;
  return beyondChance(tally, 1 / categories);
}

/** Krippendorff's alpha (2011). His ordinal distance counts the ratings that lie between two categories. */
export function krippendorffAlpha({ paired, coincidences }: Tally, scale: "nominal" | "ordinal"): Estimate {
  if (paired === 0) return NOTHING_IN_COMMON;
  const { rows: counts, total } = margins(coincidences);
  if (usesOneCode(counts)) return SINGLE_CODE;
  const midRanks = scale === "ordinal" ? cumsum(counts).map((upTo, at) => upTo - counts[at]! / 2) : null;
  let observed = 0;
  let expected = 0;
  for (let row = 0; row < counts.length; row++) {
    for (let column = 0; column < row; column++) {
      const distance = midRanks ? (midRanks[row]! - midRanks[column]!) ** 2 : 1;
      observed += coincidences[row]![column]! * distance;
      expected += counts[row]! * counts[column]! * distance;
    }
  }
  return estimate(1 - ((total - 1) * observed) / expected);
}

/** Given that one coder used the category, how often another did too: 2a / (2a + b + c) for two coders. */
export function positiveAgreement({ paired, pairShares }: Tally, category: number): Estimate {
  if (paired === 0) return NOTHING_IN_COMMON;
  const cells = pairShares[category]!;
  const used = sum(cells);
  return used === 0 ? NEVER_USED : estimate(cells[category]! / used);
}

/** Each category's share of a unit's ratings, averaged over units. */
export function prevalences({ rated, shares }: Tally): number[] {
  return shares.map((share) => (rated === 0 ? 0 : share / rated));
}

/** For each category, the tally of that category (first) against all the others. */
export function perCategory(tally: Tally): Tally[] {
  const pairShares = againstTheRest(tally.pairShares);
  const coincidences = againstTheRest(tally.coincidences);
  const tables = tally.table && againstTheRest(tally.table);
  const all = sum(tally.shares);
  return tally.shares.map((share, category) => ({
    rated: tally.rated,
    shares: [share, all - share],
    paired: tally.paired,
    pairShares: pairShares[category]!,
    coincidences: coincidences[category]!,
    table: tables?.[category] ?? null,
  }));
}

function beyondChance(tally: Tally, chance: number): Estimate {
  const agreement = percentAgreement(tally);
  return agreement.kind === "value" ? estimate((agreement.value - chance) / (1 - chance)) : agreement;
}

function usesOneCode(counts: readonly number[]): boolean {
  return counts.filter((count) => count > 0).length < 2;
}

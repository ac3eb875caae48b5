import {
  fleissKappa,
  gwetAc1,
  krippendorffAlpha,
  pabak,
  perCategory,
  percentAgreement,
} from "./coefficients";
import { cohenKappa, type KappaDetail } from "./cohen-kappa";
import { type Estimate, estimate, undefinedBecause, valueOrNull } from "./estimate";
import { given, patternsOf, pooled, type Ratings } from "./ratings";
import { type Tally, tallier } from "./tally";

const NONE_COMPLETE = undefinedBecause("No unit was coded by every coder.");
const NO_VARIATION = undefinedBecause("A coder used a single code, so kappa cannot vary by chance.");

/** The keys are those of `cuebook agreement --json`. One that does not apply to the data is absent. */
export interface Agreement {
  percent_agreement: Estimate;
  cohen_kappa?: Estimate;
  cohen_kappa_se?: Estimate;
  cohen_kappa_ci_low?: Estimate;
  cohen_kappa_ci_high?: Estimate;
  cohen_kappa_z?: Estimate;
  kappa_linear?: Estimate;
  kappa_linear_se?: Estimate;
  kappa_quadratic?: Estimate;
  kappa_quadratic_se?: Estimate;
  fleiss_kappa: Estimate;
  fleiss_kappa_all_ratings?: Estimate;
  alpha_nominal: Estimate;
  alpha_ordinal?: Estimate;
  gwet_ac1: Estimate;
  pabak: Estimate;
  per_category_kappa: Estimate[];
}

/** Every agreement statistic that applies to a table of ratings. */
export function agreement(ratings: Ratings, scale: "nominal" | "ordinal"): Agreement {
  const patterns = pooled(patternsOf(ratings));
  const tallyOf = tallier(patterns);
  const isComplete = patterns.rows.map((row) => given(row).length === ratings.coders);
  const all = tallyOf(patterns.counts);
  const complete = tallyOf(patterns.counts.map((count, pattern) => (isComplete[pattern] ? count : 0)));
  const ifAnyComplete = (result: Estimate): Estimate => (complete.paired === 0 ? NONE_COMPLETE : result);
  const { table } = complete;

  return {
    percent_agreement: percentAgreement(all),
    ...(table && unweighted(cohenKappa(table))),
    ...(table &&
      scale === "ordinal" &&
      weighted(cohenKappa(table, "linear"), cohenKappa(table, "quadratic"))),
    fleiss_kappa: ifAnyComplete(fleissKappa(complete)),
    ...(isComplete.includes(false) && { fleiss_kappa_all_ratings: fleissKappa(all) }),
    alpha_nominal: krippendorffAlpha(all, "nominal"),
    ...(scale === "ordinal" && { alpha_ordinal: krippendorffAlpha(all, "ordinal") }),
    gwet_ac1: gwetAc1(all),
    pabak: pabak(all),
    per_category_kappa: categoryKappas(perCategory(complete)).map(ifAnyComplete),
  };
}

/** The same with plain numbers, and null where a statistic is undefined. */
export function plainAgreement(statistics: Agreement): Record<string, number | null | (number | null)[]> {
  return Object.fromEntries(
    Object.entries(statistics).map(([key, result]: [string, Estimate | Estimate[]]) => [
      key,
      Array.isArray(result) ? result.map(valueOrNull) : valueOrNull(result),
    ]),
  );
}

/** Cohen's kappa for two coders, Fleiss' for more. */
export function kappaOf(tally: Tally): Estimate {
  return tally.table ? cohenKappa(tally.table) : fleissKappa(tally);
}

/** Takes the tallies of `perCategory`. */
export function categoryKappas(tallies: readonly Tally[]): Estimate[] {
  return tallies.map((tally) => {
    const kappa = kappaOf(tally);
    if (kappa.kind === "value" || tally.paired === 0) return kappa;
    const isUnused = tally.pairShares[0]![0] === 0;
    return undefinedBecause(isUnused ? "Nobody used this code." : "Every coder used this code every time.");
  });
}

function unweighted(kappa: Estimate<KappaDetail>): Partial<Agreement> {
  return {
    cohen_kappa: kappa,
    cohen_kappa_se: part(kappa, "se"),
    cohen_kappa_ci_low: part(kappa, "low"),
    cohen_kappa_ci_high: part(kappa, "high"),
    cohen_kappa_z: part(kappa, "z"),
  };
}

function weighted(linear: Estimate<KappaDetail>, quadratic: Estimate<KappaDetail>): Partial<Agreement> {
  return {
    kappa_linear: linear,
    kappa_linear_se: part(linear, "se"),
    kappa_quadratic: quadratic,
    kappa_quadratic_se: part(quadratic, "se"),
  };
}

function part(kappa: Estimate<KappaDetail>, name: keyof KappaDetail): Estimate {
  if (kappa.kind === "undefined") return kappa;
  const value = kappa[name];
  return value === null ? NO_VARIATION : estimate(value);
}

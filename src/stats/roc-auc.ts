import { type Estimate, estimate, undefinedBecause } from "./estimate";
import { Ranking, type Scored } from "./roc-curve";

/** The chance that a positive case outscores a negative one. A tie counts a half, and it is never flipped. */
export function rocAuc(cases: readonly Scored[]): Estimate {
  const inOneCluster = cases.map(({ isPositive, score }) => ({ isPositive, score, cluster: 0 }));
  const auc = new Ranking(inOneCluster).resampledAuc(Float64Array.of(1));
  return Number.isNaN(auc) ? undefinedBecause("AUC needs both positive and negative cases.") : estimate(auc);
}

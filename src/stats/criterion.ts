import { type Estimate, formatEstimate } from "./estimate";

/** Rounding error must not fail a kappa that is exactly the criterion. */
const ROUNDING = 1e-12;

export function meetsCriterion(kappa: number, criterion: number): boolean {
  return kappa >= criterion - ROUNDING;
}

/** Two decimals, or as many as it takes for a kappa that falls short not to be printed as the criterion. */
export function formatAgainst(kappa: Estimate, criterion: number): string {
  if (kappa.kind === "undefined") return formatEstimate(kappa);
  const meets = meetsCriterion(kappa.value, criterion);
  const digits = [2, 3, 4, 5].find(
    (each) => meetsCriterion(Number(kappa.value.toFixed(each)), criterion) === meets,
  );
  return formatEstimate(kappa, digits);
}

import type { Entrant } from "../../learn/detectors/comparison";
import { MODELS } from "../../learn/detectors/models";
import type { Report } from "../../learn/detectors/report";
import type { Figure, Summary } from "../../learn/detectors/scoring";
import { formatDecimal, formatInterval } from "../../stats/estimate";

export interface Line extends Summary {
  title: string;
  isBaseline: boolean;
}

export function entrantTitle({ model, modality }: Entrant): string {
  return modality ? `${MODELS[model].title}, ${modality} only` : MODELS[model].title;
}

/** The models on all of their inputs, then the group-only baseline. */
export function fusedLines({ entrants, groupOnly }: Report): Line[] {
  return [
    ...entrants
      .filter(({ modality }) => !modality)
      .map((entrant) => ({ ...entrant, title: entrantTitle(entrant), isBaseline: false })),
    ...(groupOnly ? [{ ...groupOnly, title: "Group only", isBaseline: true }] : []),
  ];
}

export function decimal(value: number | null, digits = 2): string {
  return value === null ? "undefined" : formatDecimal(value, digits);
}

/** "0.72 (0.66 to 0.78)". */
export function withInterval({ value, interval }: Figure, digits = 2): string {
  return `${formatDecimal(value, digits)} (${interval ? formatInterval(interval, digits) : "no interval"})`;
}

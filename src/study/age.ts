const UNITS = [
  { heading: /day/, inAYear: 365.25 },
  { heading: /mo/, inAYear: 12 },
  { heading: /y(ea)?r/, inAYear: 1 },
];

/** From the first column that is an age, in the unit that its heading names or else in years. "4;6" is years and months. */
export function ageInYears(attributes: Record<string, string>): number | null {
  for (const [name, text] of Object.entries(attributes)) {
    const unit = /^(?:child)?age(?:in)?(days?|mo|months?|yrs?|years?|)$/.exec(
      name.toLowerCase().replaceAll(/[^a-z]/g, ""),
    )?.[1];
    const [, amount, months = "0"] = /^(\d+(?:[.,]\d+)?)(?:;(\d+))?$/.exec(text.trim()) ?? [];
    if (unit === undefined || !amount) continue;
    const inAYear = UNITS.find(({ heading }) => heading.test(unit))?.inAYear ?? 1;
    return Number(amount.replace(",", ".")) / inAYear + Number(months) / 12;
  }
  return null;
}

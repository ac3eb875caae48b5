/** B2 before B10. A fixed locale, so that every device sorts alike. */
export const naturalOrder: (a: string, b: string) => number = new Intl.Collator("en", { numeric: true })
  .compare;

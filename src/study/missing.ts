/** Empty, or one of the ways in which people, R and spreadsheets write "no value". */
export function isMissing(text: string): boolean {
  return /^(|#?n\/?a|<na>|nan|null|\.)$/i.test(text);
}

/** pandas writes 12 as 12.0 in a column that has a gap. This takes that off an id, or off each in a list of ids. */
export function withoutPointZero(id: string): string {
  return id.includes(".0") ? id.replaceAll(/(?<=(?:^|, )\d+)\.0(?=$|, )/g, "") : id;
}

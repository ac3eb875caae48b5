import { range, sum } from "d3-array";
import type { CodedVariable } from "../study/agreement/coded-units";
import { isMissing } from "./numbers";
import { type Place, sample } from "./rating-scale";
import type { Table } from "./table";

/** A column with this many values of its own, and fewer that others use, holds something other than ratings. */
const MANY_VALUES = 10;
/** Among this many ratings, one that stands alone is worth a second look. */
const MANY_RATINGS = 20;
/** An infinity, or a number with a doubt about it, as in "about 2", "~2", "2?" or "2 or 3". */
const SPOILT_NUMBER =
  /^[-+−]?(inf(inity)?|∞)$|^(about|around|approx\w*|ca?|maybe|[~≈])\.? ?[-+−]?\d|\d ?\?+$|\d or \d/i;

/** Without a header the first unit would be lost. Coders numbered 1 and 2 are told by the id column's name. */
export function checkHeader(
  { header, rows }: Pick<Table, "header" | "rows">,
  columns: readonly number[],
): void {
  const names = columns.map((column) => header[column] ?? "");
  const shape = (id = ""): string => id.replaceAll(/\d+/g, "0");
  const isRating = (name: string): boolean =>
    rows.some(({ cells }) => columns.some((column) => cells[column] === name));
  const isLikeAnId = header[0] !== "" && shape(header[0]) === shape(rows[0]?.cells[0]);
  if (isLikeAnId && names.every((name) => isMissing(name) || isRating(name))) {
    throw new Error(
      `The first row (${sample(header)}) holds ratings. Put a header above it that names the coders.`,
    );
  }
}

/**
 * Checks a scale that was not declared, and returns notes on it. A column of something else, or a coder who wrote
 * Y and N for yes and no, would otherwise pass for total disagreement.
 */
export function checkFoundScale(
  { rows, categories }: Pick<CodedVariable, "rows" | "categories">,
  coders: readonly string[],
  placeOf: (category: number) => Place,
): string[] {
  const uses = categories.map(() => coders.map(() => 0));
  for (const row of rows) row.forEach((rating, coder) => rating !== null && uses[rating]![coder]!++);
  const totals = uses.map((byCoder) => sum(byCoder));
  const names = (positions: number[]): string =>
    sample(
      positions.map((category) => `“${categories[category]}”`),
      4,
    );

  const idle = coders.filter((name, coder) => {
    const used = range(categories.length).filter((category) => uses[category]![coder]! > 0);
    const own = used.filter((category) => uses[category]![coder] === totals[category]);
    const isAlone = rows.length > 2 && own.length === used.length && used.length < categories.length;
    const isMostlyAlone = own.length >= MANY_VALUES && own.length * 2 > used.length;
    if (own.length > 0 && (isAlone || isMostlyAlone)) {
      throw new Error(
        `“${name}” has ratings that no other coder uses (${names(own)}). Remove a column that is not a coder, ` +
          "use one set of codes, or list the categories to accept these.",
      );
    }
    return used.length === 0;
  });

  const once =
    sum(totals) < MANY_RATINGS ? [] : range(totals.length).filter((category) => totals[category] === 1);
  const words = range(categories.length).filter(
    (category) => !Number.isFinite(Number(categories[category])) && categories[category] !== "?",
  );
  // A word that several coders use beside numbers, such as X for a clip that cannot be coded, may well be meant.
  const isStray = (category: number): boolean =>
    SPOILT_NUMBER.test(categories[category]!) || uses[category]!.filter(Boolean).length === 1;
  const isNumeric =
    sum(words, (category) => totals[category]) * 2 < sum(totals) &&
    categories.some((name) => /^-?[\d.]+$/.test(name));
  const stray = isNumeric ? words.find(isStray) : undefined;
  if (stray !== undefined) {
    const { line, column } = placeOf(stray);
    throw new Error(
      `Line ${line} has ${names([stray])} under ${column}, among ratings that are numbers. ` +
        "Correct it, or list it as missing or among the categories.",
    );
  }
  return [
    ...(idle.length > 0 ? [`No ratings from ${sample(idle)}.`] : []),
    ...(isNumeric && words.length > 0 ? [`Counted as categories beside the numbers: ${names(words)}.`] : []),
    ...(once.length > 0 ? [`Used only once, so check the spelling: ${names(once)}.`] : []),
  ];
}

import { pairs } from "d3-array";
import { naturalOrder } from "../study/natural-order";
import { errorCellText, isSpreadsheetError } from "./error-cells";
import { isMissing, numberReader } from "./numbers";
import { spellingKey } from "./spellings";

const MOST_CATEGORIES = 200;
const NUMBER = /^[-+−]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/;

export interface ScaleOptions {
  ordinal?: boolean;
  /** The declared scale, in order. */
  categories?: readonly string[];
  /** Further texts that mean "no rating", such as 99. */
  missing?: readonly string[];
}

/** Where a text first occurs. */
export interface Place {
  line: number;
  /** Its name, as a message gives it. */
  column: string;
}

export interface RatingScale {
  categories: string[];
  /** For each text, its position in `categories`, or null where it means "no rating". */
  positions: Map<string, number | null>;
  notes: string[];
}

/** A list as people type it. Semicolons separate it where it has any, so that it can hold decimal commas. */
export function splitList(text: string): string[] {
  return text
    .split(text.includes(";") ? ";" : ",")
    .map((item) => item.trim())
    .filter(Boolean);
}

/**
 * The scale behind some typed ratings, given as each distinct text with its first place. Texts that
 * differ only in letter case, spacing or a full stop, or that spell the same number, are one category.
 */
export function ratingScale(places: ReadonlyMap<string, Place>, options: ScaleOptions): RatingScale {
  const declared = options.categories?.length ? options.categories : null;
  const texts = [...places.keys()];
  const meaningOf = meanings([...texts, ...(declared ?? [])]);
  const missing = new Set(options.missing?.map(meaningOf));
  const declaredMeanings = new Set(declared?.map(meaningOf));
  // “Cannot see” is how Cuebook's own exports write a missing mark. A dash is a blank, except on a scale of plus and minus.
  const isBlank = (text: string): boolean =>
    isMissing(text) || /^cannot[ -]see$/i.test(text) || (/^[-–—]+$/.test(text) && !places.has("+"));
  const isAbsent = (text: string): boolean =>
    missing.has(meaningOf(text)) || (isBlank(text) && !declaredMeanings.has(meaningOf(text)));

  const rated = texts.filter((text) => !isAbsent(text));
  const broken = rated.find(isSpreadsheetError);
  if (broken) {
    const { line, column } = places.get(broken)!;
    throw new Error(`Line ${line}: ${errorCellText(column, broken)}`);
  }
  const categories = declared ? checked(declared) : foundCategories(rated, meaningOf, options.ordinal);
  if (categories.length > MOST_CATEGORIES) throw tooManyRatings(categories.length.toLocaleString("en"));

  const positions = new Map<string, number | null>(texts.map((text) => [text, null]));
  const respelled: string[] = [];
  const categoryMeanings = categories.map(meaningOf);
  for (const text of rated) {
    const exact = categories.indexOf(text);
    const position = exact >= 0 ? exact : categoryMeanings.indexOf(meaningOf(text));
    if (position < 0 || (exact < 0 && position !== categoryMeanings.lastIndexOf(meaningOf(text)))) {
      throw new Error(
        `Line ${places.get(text)!.line} has the rating “${text}” under ${places.get(text)!.column}, ` +
          `which is not one of the categories (${sample(categories)}).`,
      );
    }
    if (exact < 0) respelled.push(`“${text}” as “${categories[position]}”`);
    positions.set(text, position);
  }

  const absent = texts.filter((text) => text !== "" && isAbsent(text)).map((text) => `“${text}”`);
  const notes = [
    respelled.length > 0 && `Read ${sample(respelled)}.`,
    absent.length > 0 && `Read ${sample(absent)} as missing.`,
    !declared && categories.includes("?") && "“?” counts as a category. To leave it out, list it as missing.",
  ];
  return { categories, positions, notes: notes.filter((note) => note !== false) };
}

export function tooManyRatings(count: string): Error {
  return new Error(
    `There are ${count} different ratings, and a scale can have at most ${MOST_CATEGORIES}. ` +
      "Kappa is for categories, not for measurements or free text.",
  );
}

/** The first few of a list that may be long. `count` is its length, where `items` is only its start. */
export function sample(items: readonly string[], most = 8, count = items.length): string {
  const rest = count - most;
  return items.slice(0, most).join(", ") + (rest > 0 ? ` and ${rest.toLocaleString("en")} more` : "");
}

/** What all spellings of one rating share: its number, or else its words. */
function meanings(texts: readonly string[]): (text: string) => string | number {
  const readNumber = numberReader(texts);
  return (text) => {
    const key = spellingKey(text);
    return NUMBER.test(key) ? readNumber(key)! : key;
  };
}

function checked(declared: readonly string[]): string[] {
  const repeated = declared.find((category, position) => declared.indexOf(category) !== position);
  if (repeated) {
    throw new Error(
      `The categories list “${repeated}” twice. Put semicolons between ones with decimal commas.`,
    );
  }
  return [...declared];
}

/** Numbers in order of size, then words in alphabetical order, each word as it was first spelled. */
function foundCategories(
  texts: readonly string[],
  meaningOf: (text: string) => string | number,
  ordinal = false,
): string[] {
  const spellings = new Map(texts.toReversed().map((text) => [meaningOf(text), text]));
  const numbers = [...spellings.keys()]
    .filter((meaning) => typeof meaning === "number")
    .sort((a, b) => a - b);
  const words = [...spellings].flatMap(([meaning, text]) => (typeof meaning === "string" ? [text] : []));
  const categories = [...numbers.map(String), ...words.sort(naturalOrder)];
  if (!ordinal) return categories;

  if (words.length > 0) {
    throw new Error(
      `An ordinal scale needs an order, and these ratings are not all numbers: ${sample(words)}. ` +
        "List the categories from lowest to highest.",
    );
  }
  const steps = pairs(numbers, (a, b) => b - a);
  if (steps.some((step) => Math.abs(step / steps[0]! - 1) > 0.05)) {
    throw new Error(
      `The ratings ${sample(categories)} are not evenly spaced, so the scale may have a level that nobody used, ` +
        "which changes weighted kappa. List all the categories from lowest to highest.",
    );
  }
  return categories;
}

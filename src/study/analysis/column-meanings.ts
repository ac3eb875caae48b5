import { median } from "d3-array";
import { isMissing } from "../missing";
import type { AnalysisColumns, Role } from "../records/analysis-columns";
import { type Levels, numberIn, plainLevels, rankedLevels, spelling } from "./levels";

/** One of a lab's own columns, with a value for each trial. */
export interface LabColumn {
  id: string;
  name: string;
  values: readonly string[];
}

/** How a column is read in a role. */
export interface Meaning extends Levels {
  /** A sentence that says how, for the user to check. */
  assumed: string;
  /** For difficulty: the first level that counts as hard, and the last that counts as easy. */
  hardFrom?: number;
  easyUpTo?: number;
}

const HEADERS: Record<Role, RegExp> = {
  condition: /condition|^(group|arm|order|cond)$/,
  difficulty: /difficult|(^| )(ratio|hard|pair)( |$)/,
  correctness: /(^| )(correct|correctness|accuracy|accurate|acc)( |$)/,
  order: /(^| )(order|position)( |$)|trial (number|num|no|index)|^trial$/,
  age: /(^| )age( |$)/,
  gender: /(^| )(gender|sex)( |$)/,
};
/** A column is detected only if this share of its values can be read in the role. */
const READABLE = 0.8;
/** The dot task's hard pairs are 10:9, 8:7 and 14:12. */
const HARD_RATIO = 12 / 14;
const RATIO = /^\s*(\d+(?:\.\d+)?)\s*(?::|\/|vs?\.?|to|-|_)\s*(\d+(?:\.\d+)?)(?::00)?\s*$/i;
const DIFFICULTY_WORDS = [
  /^(veryeasy|easiest)$/,
  /^(easy|low|e)$/,
  /^(medium|moderate|middle|mid|med|m)$/,
  /^(hard|difficult|high|h)$/,
  /^(veryhard|hardest)$/,
];
const MIDDLE_WORD = 2;
const CORRECTNESS = [
  /^(1|1\.0|y|yes|t|true|correct|right)$/,
  /^(0|0\.0|n|no|f|false|incorrect|wrong|error)$/,
];
const GENDERS = [/^(f|female|girl|woman)$/, /^(m|male|boy|man)$/];
const PER_YEAR = { years: 1, months: 12, days: 365.25 };
const OLDER_FROM_YEARS = 5;

/** The column that the user picked for a role, or else the first whose name and values fit it. */
export function columnFor<Column extends LabColumn>(
  role: Role,
  columns: readonly Column[],
  choices: AnalysisColumns,
): Column | null {
  const picked = columns.find(({ id }) => id === choices.picked[role]);
  if (picked || choices.picked[role] === "") return picked ?? null;
  const fits = (column: LabColumn): boolean => {
    if (!HEADERS[role].test(wordsOf(column.name))) return false;
    const given = column.values.filter((value) => !isMissing(value.trim()));
    // "Order" is a condition where it holds words, such as Easy-First, and the trial's place where it holds numbers.
    if (
      role === "condition" &&
      wordsOf(column.name) === "order" &&
      given.every((value) => numberIn(value) !== null)
    )
      return false;
    const { of } = meaningOf(role, column, choices);
    return given.length > 0 && given.filter((value) => of(value) !== null).length >= READABLE * given.length;
  };
  return columns.find(fits) ?? null;
}

export function meaningOf(role: Role, column: LabColumn, choices: AnalysisColumns): Meaning {
  const { values } = column;
  switch (role) {
    case "condition":
      return { ...plainLevels(values), assumed: "Each value is a condition." };
    case "difficulty":
      return difficulty(column, choices.isReversed);
    case "correctness": {
      const levels = rankedLevels(values, matching(CORRECTNESS), (rank) =>
        rank === 0 ? "Correct" : "Incorrect",
      );
      return {
        ...levels,
        assumed: "Yes, true, right and 1 are correct. No, false, wrong and 0 are incorrect.",
      };
    }
    case "order": {
      const place = (value: string): number | null => numberIn(/^\D*(\d+)\D*$/.exec(value)?.[1] ?? "");
      return {
        ...rankedLevels(values, place, String),
        assumed: "The number in it is the trial's place in the session.",
      };
    }
    case "age":
      return age(column, choices.ageUnit);
    case "gender": {
      const others = plainLevels(values);
      const rankOf = (value: string): number | null => {
        const other = others.of(value);
        return other === null ? null : (matching(GENDERS)(value) ?? GENDERS.length + other);
      };
      const levels = rankedLevels(values, rankOf, (rank, value) => ["Female", "Male"][rank] ?? value.trim());
      return {
        ...levels,
        assumed: "F, girl and woman are female. M, boy and man are male. Other values stay as they are.",
      };
    }
  }
}

/** Easiest first. The kind of value that most trials have decides how it is read. */
function difficulty({ name, values }: LabColumn, isReversed: boolean): Meaning {
  const isRatioColumn = /(^| )ratio( |$)/.test(wordsOf(name));
  const closeness = (value: string): number | null => {
    const [, a, b] = RATIO.exec(value) ?? [];
    const ratio = a ? Number(a) / Number(b) : isRatioColumn ? numberIn(value) : null;
    return ratio !== null && ratio > 0 && ratio < Infinity
      ? Number(Math.min(ratio, 1 / ratio).toFixed(9))
      : null;
  };
  const middle = median(new Set(values.map(numberIn))) ?? 0;
  const readings = [
    // Wide enough for a ratio that was rounded to two decimals, as 1.17.
    {
      rankOf: closeness,
      side: (rank: number) => (rank >= HARD_RATIO - 0.008 ? 1 : -1),
      how: "as ratios, harder the nearer to 1",
    },
    { rankOf: matching(DIFFICULTY_WORDS), side: (rank: number) => rank - MIDDLE_WORD, how: "as words" },
    { rankOf: numberIn, side: (rank: number) => rank - middle, how: "as numbers, harder the higher" },
  ];
  const counts = readings.map(({ rankOf }) => values.filter((value) => rankOf(value) !== null).length);
  const { rankOf, side, how } = readings[counts.indexOf(Math.max(...counts))]!;
  const sign = isReversed ? -1 : 1;
  const levels = rankedLevels(values, (value) => {
    const rank = rankOf(value);
    return rank === null ? null : sign * rank;
  });
  const sides = levels.names.map((level) => sign * side(rankOf(level)!));
  const [easy, hard] = [
    levels.names.filter((_, level) => sides[level]! < 0),
    levels.names.filter((_, level) => sides[level]! > 0),
  ];
  return {
    ...levels,
    easyUpTo: easy.length - 1,
    hardFrom: levels.names.length - hard.length,
    assumed: `Read ${how}${isReversed ? ", then reversed" : ""}. Easy: ${span(easy)}. Hard: ${span(hard)}.`,
  };
}

function age({ name, values }: LabColumn, chosen: AnalysisColumns["ageUnit"]): Meaning {
  const usual = median(values, numberIn) ?? 0;
  const header = wordsOf(name);
  const named = /days?/.test(header)
    ? "days"
    : /month|(^| )(m|mos?)( |$)/.test(header)
      ? "months"
      : /year|(^| )yrs?( |$)/.test(header)
        ? "years"
        : null;
  const unit = chosen ?? named ?? (usual > 240 ? "days" : usual > 18 ? "months" : "years");
  const yearsIn = (value: string): number | null => {
    const plain = numberIn(value);
    if (plain !== null) return plain / PER_YEAR[unit];
    // As "4;6", "4y 6m", "4.5 years" and "54 months".
    const [, years, months] =
      /^(?:([\d.]+)(?:;|y[a-z]*,?))?(?:([\d.]+)(?:m[a-z]*)?)?$/.exec(spelling(value)) ?? [];
    return years || months ? Number(years ?? 0) + Number(months ?? 0) / PER_YEAR.months : null;
  };
  const groupOf = (value: string): number | null => {
    const years = yearsIn(value);
    return years !== null && years >= 0 ? Number(years >= OLDER_FROM_YEARS) : null;
  };
  const levels = rankedLevels(values, groupOf, (older) => (older ? "5 and over" : "Under 5"));
  return { ...levels, assumed: `Plain numbers are ${unit}. The groups are cut at the fifth birthday.` };
}

function matching(patterns: readonly RegExp[]): (value: string) => number | null {
  return (value) => {
    const rank = patterns.findIndex((pattern) => pattern.test(spelling(value)));
    return rank < 0 ? null : rank;
  };
}

function wordsOf(header: string): string {
  return header
    .replaceAll(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .split(/[^\p{L}]+/u)
    .join(" ")
    .trim();
}

function span(names: readonly string[]): string {
  return names.length > 6 ? `${names[0]} to ${names.at(-1)}` : names.join(", ") || "none";
}

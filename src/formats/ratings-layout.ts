import { range } from "d3-array";
import { naturalKey } from "../study/ids";
import { CODER_NAMES } from "./annotation-columns";
import { columnKey, findColumn } from "./columns";
import { isMissing } from "./numbers";
import type { Table } from "./table";

const RATING_NAMES = ["rating", "code", "label", "value", "score", "category", "annotation", "response"];

const PERSON = /^(participant|student|child|subject|patient)(id|code|no|number)?$/;
const UNIT = new RegExp(
  "^(id|no|number|index|row|(unit|item|trial|clip|video|file|case|observation|obs|segment|interval|session|lesson|" +
    "document|doc|image|sample)(id|name|no|number)?)$",
);
const VARIABLE = /^(dimension|cue|variable|question|measure|tier)$/;
const WHEN = /^(time|date|timestamp|datetime)$/;
/** Worked out from the coders' columns, so counting it as a coder would distort their agreement. */
const DERIVED =
  /^((dis)?agree(d|s|ment)?|match(es)?|same|diff(erence)?|total|sum|mean|average|majority|consensus|final|adjudicated|resolved)(code|rating|label|score)?$/;
const REMARK = /^(notes?|comments?|remarks?)$/;

/** What each column of a table of ratings is. All are positions in the header. */
export interface RatingsLayout {
  /** Together they name a unit. */
  unit: number[];
  participant: number | null;
  /** In a long table, the column that names the coder. In a wide one each of `ratings` is a coder. */
  coder: number | null;
  /** The column that names the cue or dimension which a row rates. */
  variable: number | null;
  ratings: number[];
  ignored: number[];
}

export function ratingsLayout(table: Pick<Table, "header" | "rows">): RatingsLayout {
  const keys = table.header.map(columnKey);
  const named = (pattern: RegExp): number[] =>
    range(keys.length).filter((column) => pattern.test(keys[column]!));
  const without = (...taken: number[]): number[] =>
    range(keys.length).filter((column) => !taken.includes(column));

  const plain = without(...named(PERSON), ...named(UNIT));
  // A child can be a rater too, beside a parent and a teacher.
  const people = named(PERSON).filter((column) => column === 0 || !hasValuesAmong(table, column, plain));
  const ids = [...people, ...named(UNIT)].sort((a, b) => a - b);
  const coderColumn = findColumn(table.header, CODER_NAMES);
  const unit = ids.length > 0 ? ids : [coderColumn === 0 ? 1 : 0];
  // R and pandas write row numbers in a first column without a name.
  const rowNumbers = ids.length > 0 && /^(|unnamed0)$/.test(keys[0] ?? "") ? [0] : [];
  const when = named(WHEN).filter((column) => !unit.includes(column));
  const candidates = without(...unit, ...rowNumbers, ...when, ...named(REMARK));
  // In "clip, coder, cue" the cue is the rating itself.
  const variable =
    candidates.length > 2 ? (named(VARIABLE).find((column) => candidates.includes(column)) ?? null) : null;
  const rest = candidates.filter((column) => column !== variable);
  const participant = people[0] ?? null;

  const others = rest.filter((column) => column !== coderColumn);
  const ratingColumn = findColumn(table.header, RATING_NAMES);
  // "observer" beside "expert" is a wide table: its cells are ratings, not people.
  const isLong =
    coderColumn >= 0 && (ratingColumn >= 0 || !hasValuesAmong(table, coderColumn, others, "some"));
  if (!isLong) {
    const independent = rest.filter((column) => !DERIVED.test(keys[column]!));
    // One coder can well be compared with a consensus.
    const ratings = independent.length >= 2 ? independent : rest;
    const ignored = [...rest.filter((column) => !ratings.includes(column)), ...named(REMARK)];
    return { unit: [...unit, ...when], participant, coder: null, variable, ratings, ignored };
  }
  const ratings = ratingColumn >= 0 ? [ratingColumn] : others;
  return {
    unit,
    participant,
    coder: coderColumn,
    variable,
    ratings,
    ignored: without(variable ?? -1, ...unit, ...rowNumbers, coderColumn, ...ratings),
  };
}

function hasValuesAmong(
  table: Pick<Table, "rows">,
  column: number,
  others: readonly number[],
  howMany: "every" | "some" = "every",
): boolean {
  const valuesIn = (columns: readonly number[]): string[] => {
    const texts = new Set<string>();
    for (const { cells } of table.rows) for (const each of columns) texts.add(cells[each] ?? "");
    return [...texts].filter((text) => !isMissing(text)).map(naturalKey);
  };
  const theirs = new Set(valuesIn(others));
  return valuesIn([column])[howMany]((value) => theirs.has(value));
}

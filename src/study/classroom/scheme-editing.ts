import { dequal } from "dequal/lite";
import { naturalKey, randomId } from "../ids";
import { type Code, type Dimension, type Scheme, UNSURE } from "../records/scheme";
import type { DraftCode, DraftDimension } from "../records/scheme-draft";

/** What fits on a button that a student cannot read from their desk. */
export const LONGEST_SHORT_LABEL = 5;

export function draftOf(scheme: Scheme, source: "study" | "preset"): DraftDimension[] {
  // A preset's ids may mean something else in this study, so its rows are matched by name when they are saved.
  const row = (id: string): Pick<DraftCode, "key" | "id"> => ({
    key: randomId(),
    id: source === "study" ? id : null,
  });
  return scheme.dimensions.map((dimension) => ({
    ...dimension,
    ...row(dimension.id),
    codes: dimension.codes.map((code) => ({ ...code, ...row(code.id) })),
  }));
}

export function blankCode(): DraftCode {
  return { key: randomId(), id: null, name: "", short: "", definition: "" };
}

export function blankDimension(): DraftDimension {
  return { key: randomId(), id: null, name: "", codes: [blankCode(), blankCode()] };
}

/**
 * The version that follows `versions` (oldest first), or null where the draft changes nothing. Even a version with no
 * lesson here is never rewritten, because another tablet may be using it.
 */
export function nextScheme(versions: readonly Scheme[], draft: readonly DraftDimension[]): Scheme | null {
  if (draft.length === 0) throw new Error("A scheme needs at least one dimension.");
  checkDistinct(
    draft.map(({ name }) => name),
    "dimension",
    "name",
  );
  const earlier = versions.flatMap(({ dimensions }) => dimensions);
  const dimensions = withIds(draft, earlier).map(({ id, name, codes }): Dimension => {
    const earlierCodes = earlier
      .filter((dimension) => dimension.id === id)
      .flatMap((dimension) => dimension.codes);
    return { id, name: name.trim(), codes: savedCodes(name.trim(), codes, earlierCodes) };
  });
  const latest = versions.at(-1);
  return dequal(dimensions, latest?.dimensions) ? null : { version: (latest?.version ?? 0) + 1, dimensions };
}

function savedCodes(dimension: string, draft: readonly DraftCode[], earlier: readonly Code[]): Code[] {
  const codes = draft.filter(({ name, short, definition }) => (name + short + definition).trim());
  if (codes.length === 0) throw new Error(`${dimension} needs at least one code.`);
  if (codes.some(({ name, short }) => [name.trim(), short.trim()].includes(UNSURE))) {
    throw new Error(`Remove “${UNSURE}” from ${dimension}: every dimension has it already.`);
  }
  checkDistinct(
    codes.map(({ name }) => name),
    `code of ${dimension}`,
    "name",
  );
  checkDistinct(
    codes.map(({ short }) => short),
    `code of ${dimension}`,
    "short label",
  );
  return withIds(codes, earlier).map(({ id, name, short, definition }) => {
    return { id, name: name.trim(), short: short.trim(), definition: definition.trim() };
  });
}

function checkDistinct(texts: readonly string[], owner: string, what: string): void {
  const keys = texts.map(naturalKey);
  if (keys.includes("")) throw new Error(`Every ${owner} needs a ${what}.`);
  const repeated = texts.find((_, index) => keys.indexOf(keys[index] ?? "") < index);
  if (repeated) throw new Error(`More than one ${owner} has the ${what} “${repeated.trim()}”.`);
}

/** A row keeps its id. A new row takes back the id that last had its name, or else gets one that was never used. */
function withIds<Row extends { id: string | null; name: string }>(
  rows: readonly Row[],
  earlier: readonly { id: string; name: string }[],
): (Row & { id: string })[] {
  const lastNames = new Map(earlier.map(({ id, name }) => [id, naturalKey(name)]));
  const inUse = new Set(rows.map(({ id }) => id));
  const idFor = (name: string): string => {
    const [former] = [...lastNames].find(([id, last]) => last === naturalKey(name) && !inUse.has(id)) ?? [];
    const slug =
      naturalKey(name)
        .match(/[\p{L}\p{N}]+/gu)
        ?.join("-") ?? "code";
    let id = former ?? slug;
    // Ids become object keys, where "constructor" is always present.
    for (let copy = 2; !former && (lastNames.has(id) || inUse.has(id) || id in {}); copy++)
      id = `${slug}-${copy}`;
    inUse.add(id);
    return id;
  };
  return rows.map((row) => ({ ...row, id: row.id ?? idFor(row.name) }));
}

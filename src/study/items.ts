import { PASSES } from "./blinding";
import type { Codebook, Pass } from "./records/codebook";
import type { Mark } from "./records/label";
import { type Scheme, UNSURE } from "./records/scheme";
import { cueItem, levelItem } from "./trial-cases";

/** Something that coders give a value to, with the words for it. */
export interface Item {
  name: string;
  definition?: string;
  /** Null for a dimension of a classroom scheme. */
  pass: Pass | null;
  /** Each value's name, in the order of the codebook. */
  values: Map<string, string>;
}

export const MARK_NAMES: Record<Mark, string> = {
  present: "Present",
  absent: "Absent",
  "cannot-see": "Cannot see",
};

/** By item, in the order that they are coded. The newest version's names and order win, and retired ones follow. */
export function trialItems(codebooks: readonly Codebook[]): Map<string, Item> {
  const versions = codebooks.toSorted((a, b) => b.version - a.version);
  const marks = new Map(Object.entries(MARK_NAMES));
  const levels = firstOfEach(versions.flatMap(({ label }) => label.levels.map(({ id, name }) => [id, name])));
  const cues = firstOfEach(versions.flatMap((version) => version.cues.map((cue) => [cue.id, cue])));
  const label = versions[0]?.label.name ?? "Overall label";
  return new Map(
    PASSES.flatMap((pass): [string, Item][] => [
      ...[...cues.values()]
        .filter((cue) => cue.pass === pass)
        .map(({ id, name, definition }): [string, Item] => [
          cueItem(id),
          { name, definition, pass, values: marks },
        ]),
      [levelItem(pass), { name: `${label}, ${pass}`, pass, values: levels }],
    ]),
  );
}

export function schemeItems(schemes: readonly Scheme[]): Map<string, Item> {
  const dimensions = schemes.toSorted((a, b) => b.version - a.version).flatMap((scheme) => scheme.dimensions);
  return firstOfEach(
    dimensions.map(({ id, name }) => {
      const codes = dimensions.filter((each) => each.id === id).flatMap((each) => each.codes);
      const values = firstOfEach(codes.map((code) => [code.id, code.name])).set(UNSURE, UNSURE);
      return [id, { name, pass: null, values }];
    }),
  );
}

function firstOfEach<Value>(entries: readonly (readonly [string, Value])[]): Map<string, Value> {
  const first = new Map<string, Value>();
  for (const [key, value] of entries) if (!first.has(key)) first.set(key, value);
  return first;
}

import { greatest } from "d3-array";
import { PASSES } from "./blinding";
import { acrossVersions } from "./coded-units";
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

/** By item, in the order that they are coded. */
export function trialItems(codebooks: readonly Codebook[]): Map<string, Item> {
  const marks = new Map(Object.entries(MARK_NAMES));
  const levels = namesOf(acrossVersions(codebooks, ({ label }) => label.levels));
  const cues = acrossVersions(codebooks, (codebook) => codebook.cues);
  const label = greatest(codebooks, ({ version }) => version)?.label.name ?? "Overall label";
  return new Map(
    PASSES.flatMap((pass): [string, Item][] => [
      ...cues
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
  return new Map(
    acrossVersions(schemes, (scheme) => scheme.dimensions).map(({ id, name }) => {
      const codes = acrossVersions(
        schemes,
        ({ dimensions }) => dimensions.find((each) => each.id === id)?.codes ?? [],
      );
      return [id, { name, pass: null, values: namesOf(codes).set(UNSURE, UNSURE) }];
    }),
  );
}

function namesOf(named: readonly { id: string; name: string }[]): Map<string, string> {
  return new Map(named.map(({ id, name }) => [id, name]));
}

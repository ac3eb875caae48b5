import type { Codebook, Pass } from "../records/codebook";
import type { Mark } from "../records/label";
import { type Scheme, UNSURE } from "../records/scheme";
import { everyCue, everyDimension } from "../versions";
import { PASSES } from "../video/blinding";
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

/** By item, in the order that they are coded. */
export function trialItems(codebooks: readonly Codebook[]): Map<string, Item> {
  const { cues, label } = everyCue(codebooks);
  const levels = namesOf(label.levels);
  return new Map(
    PASSES.flatMap((pass): [string, Item][] => [
      ...cues
        .filter((cue) => cue.pass === pass)
        .map(({ id, name, definition }): [string, Item] => [
          cueItem(id),
          { name, definition, pass, values: markNames(pass) },
        ]),
      [levelItem(pass), { name: `${label.name}, ${pass}`, pass, values: levels }],
    ]),
  );
}

export function schemeItems(schemes: readonly Scheme[]): Map<string, Item> {
  return new Map(
    everyDimension(schemes).map(({ id, name, codes }) => {
      return [id, { name, pass: null, values: namesOf(codes).set(UNSURE, UNSURE) }];
    }),
  );
}

function namesOf(named: readonly { id: string; name: string }[]): Map<string, string> {
  return new Map(named.map(({ id, name }) => [id, name]));
}

function markNames(pass: Pass): Map<Mark, string> {
  return new Map([
    ["present", "Present"],
    ["absent", "Absent"],
    ["cannot-see", pass === "muted" ? "Cannot see" : "Cannot hear"],
  ]);
}

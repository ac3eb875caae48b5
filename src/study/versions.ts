import { groups, sort } from "d3-array";
import type { Codebook } from "./records/codebook";
import type { Dimension, Scheme } from "./records/scheme";

// Labels cite ids from any version, so results must know every code that there has been, in its latest wording.

export function everyDimension(schemes: readonly Scheme[]): Dimension[] {
  const versions = sort(schemes, ({ version }) => version).map(({ dimensions }) => dimensions);
  return acrossVersions(versions).map((dimension) => ({
    ...dimension,
    codes: acrossVersions(versions.map((each) => each.find(({ id }) => id === dimension.id)?.codes ?? [])),
  }));
}

/** One scheme for each version, oldest first. A version that two devices saved has the codes of both. */
export function schemeVersions(schemes: readonly Scheme[]): Scheme[] {
  const byVersion = sort(
    groups(schemes, ({ version }) => version),
    ([version]) => version,
  );
  return byVersion.map(([version, saved]) => ({ version, dimensions: everyDimension(saved) }));
}

export function latestScheme(schemes: readonly Scheme[]): Scheme {
  return schemeVersions(schemes).at(-1) as Scheme;
}

export function everyCue(codebooks: readonly Codebook[]): Codebook {
  const oldestFirst = sort(codebooks, ({ version }) => version);
  const latest = oldestFirst.at(-1) as Codebook;
  return {
    ...latest,
    cues: acrossVersions(oldestFirst.map(({ cues }) => cues)),
    label: { ...latest.label, levels: acrossVersions(oldestFirst.map(({ label }) => label.levels)) },
  };
}

function acrossVersions<Item extends { id: string }>(oldestFirst: readonly (readonly Item[])[]): Item[] {
  const latest = new Map<string, Item>();
  for (const item of oldestFirst.toReversed().flat()) if (!latest.has(item.id)) latest.set(item.id, item);
  return [...latest.values()];
}

import { groups } from "d3-array";
import { readBodies } from "../../../store/reads";
import type { Change } from "../../../study/record-kind";
import {
  givenSetKind,
  type ImportedFeatures,
  importedFeaturesKind,
} from "../../../study/records/imported-features";

type Likeness = Pick<ImportedFeatures, "modality" | "origin" | "names">;

/** Imported sequences that are alike. */
export type FeatureStock = Likeness & { trials: number };

export async function readFeatureStock(study: string): Promise<FeatureStock[]> {
  return groups(await readBodies(study, importedFeaturesKind), likeness).map(([, alike]) => {
    const { modality, origin, names } = alike[0]!;
    return { modality, origin, names, trials: alike.length };
  });
}

/** A trial's given set goes with the last of its imported features. */
export async function stockRemoval(study: string, stock: FeatureStock): Promise<Change[]> {
  const all = await readBodies(study, importedFeaturesKind);
  const goes = (features: ImportedFeatures): boolean => likeness(features) === likeness(stock);
  const kept = new Set(all.filter((each) => !goes(each)).map(({ trial }) => trial));
  const sets = (await readBodies(study, givenSetKind)).filter(({ trial }) => !kept.has(trial));
  return [
    ...all.filter(goes).map((each) => importedFeaturesKind.remove(each)),
    ...sets.map((set) => givenSetKind.remove(set)),
  ];
}

function likeness({ modality, origin, names }: Likeness): string {
  return JSON.stringify([modality, origin, names]);
}

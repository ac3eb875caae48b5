import { groups, max, sum } from "d3-array";
import { readFeatureFile } from "../../../formats/sequence-table";
import { readBodies } from "../../../store/reads";
import type { ImportChoices } from "../../../study/exchange/import-choices";
import type { Change } from "../../../study/record-kind";
import { codebookKind } from "../../../study/records/codebook";
import {
  type FeatureModality,
  givenSetKind,
  importedFeaturesKind,
  packSequence,
} from "../../../study/records/imported-features";
import { counted } from "../../../ui/wording";
import { meaningOf, oneFaceEach, timeUnit } from "./feature-import-questions";
import { type Placed, trialPlacer } from "./feature-placement";

export interface FeatureDrop {
  file: File;
  path: string;
}

export interface FeatureImportPlan {
  changes: Change[];
  files: {
    path: string;
    format: string;
    modality: FeatureModality;
    trials: number;
    measures: number;
    stepMs: number;
    longestMs: number;
    measured: number;
  }[];
  /** While there is any, nothing is stored. */
  failures: { path: string; text: string }[];
  notes: string[];
}

/** What importing these files would do. Every decision goes through `choices`. */
export async function planFeatureImport(
  study: string,
  dropped: readonly FeatureDrop[],
  choices: ImportChoices,
  onProgress: (share: number) => void,
): Promise<FeatureImportPlan> {
  const placer = await trialPlacer(study, choices);
  const labelNames = (await readBodies(study, codebookKind)).flatMap(({ cues, label }) =>
    [label, ...cues].map(({ name }) => name),
  );
  const plan: FeatureImportPlan = { changes: [], files: [], failures: [], notes: [] };
  const taken = new Map<string, string>();
  const columns = new Map<FeatureModality, string[]>();
  const everyPlaced: Placed[] = [];
  for (const [index, { file, path }] of dropped.entries()) {
    try {
      const read = await readFeatureFile(file, {
        labelNames,
        chooseUnit: () => timeUnit(choices),
        onProgress: (share) => onProgress((index + share) / dropped.length),
      });
      const { modality, relative } = meaningOf(read, path, choices);
      if (!columns.has(modality)) columns.set(modality, read.names);
      if (columns.get(modality)!.join() !== read.names.join())
        throw new Error(
          `Its columns differ from those of the other ${modality} files. Import files with the same columns.`,
        );
      const placed = oneFaceEach(read.series, path, choices).flatMap((series) => placer.place(series, path));
      for (const { trial, sequence } of placed) {
        const other = taken.get(`${trial.id} ${modality}`);
        if (other) throw new Error(`Trial ${trial.name} gets ${modality} features from ${other} already.`);
        taken.set(`${trial.id} ${modality}`, path);
        const of = { trial: trial.id, participant: trial.participant };
        plan.changes.push(
          importedFeaturesKind.put({
            ...of,
            modality,
            origin: read.format,
            relative,
            ...packSequence(sequence),
          }),
        );
      }
      for (const each of placed) everyPlaced.push(each);
      const sequences = placed.map(({ sequence }) => sequence);
      const steps = sum(sequences, ({ present }) => present.length);
      plan.files.push({
        path,
        format: read.format,
        modality,
        trials: placed.length,
        measures: read.names.length,
        stepMs: max(sequences, ({ stepMs }) => stepMs) ?? 0,
        longestMs: max(sequences, ({ stepMs, present }) => stepMs * present.length) ?? 0,
        measured: sum(sequences, ({ present }) => sum(present)) / Math.max(1, steps),
      });
      if (read.leftOut.length > 0)
        plan.notes.push(`These columns are not read as features: ${read.leftOut.join(", ")}.`);
    } catch (error) {
      plan.failures.push({ path, text: (error as Error).message });
    }
  }

  const given = everyPlaced.flatMap(({ trial, set }) =>
    set ? { trial: trial.id, participant: trial.participant, set } : [],
  );
  const inSeveralSets = (key: "trial" | "participant"): number =>
    groups(
      given,
      (each) => each[key],
      ({ set }) => set,
    ).filter(([, sets]) => sets.length > 1).length;
  if (inSeveralSets("trial") > 0)
    plan.failures.push({
      path: "The split",
      text: `The files disagree on the set of ${counted(inSeveralSets("trial"), "trial")}.`,
    });
  if (inSeveralSets("participant") > 0)
    plan.notes.push(
      `The split puts ${counted(inSeveralSets("participant"), "participant")} in more than one set, ` +
        "so its test set does not show how a model does on new people.",
    );
  const stored = await readBodies(study, importedFeaturesKind);
  const replaced = stored.filter(({ trial, modality }) => taken.has(`${trial} ${modality}`)).length;
  if (replaced > 0) plan.notes.push(`This replaces ${counted(replaced, "sequence")} imported before.`);
  const added = placer.additions(everyPlaced.map(({ trial }) => trial));
  return {
    ...plan,
    changes: [...added.changes, ...plan.changes, ...given.map((each) => givenSetKind.put(each))],
    notes: [...new Set([...added.notes, ...plan.notes])],
  };
}

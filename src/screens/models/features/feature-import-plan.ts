import { groups, max, sum } from "d3-array";
import { type FeatureFile, type FeatureSeries, readFeatureFile } from "../../../formats/sequence-table";
import { readBodies } from "../../../store/reads";
import type { ChoiceGroup, ImportChoices } from "../../../study/exchange/import-choices";
import type { Change } from "../../../study/record-kind";
import { codebookKind } from "../../../study/records/codebook";
import {
  type FeatureModality,
  givenSetKind,
  importedFeaturesKind,
  packSequence,
} from "../../../study/records/imported-features";
import { counted } from "../../../ui/wording";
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

const options = (labels: Record<string, string>): ChoiceGroup["answers"] =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));
const MODALITY = {
  id: "modality",
  title: "What the numbers describe",
  answers: options({ video: "Video", audio: "Audio", words: "Words" }),
};
const BASELINE = {
  id: "baseline",
  title: "Baseline",
  hint: "Subtracting each participant's median suits measures of the face, given several trials each.",
  answers: options({ keep: "Use the numbers as they are", subtract: "Subtract each participant's median" }),
};
const UNIT = { id: "unit", title: "Unit of time", answers: options({ s: "Seconds", ms: "Milliseconds" }) };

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
        chooseUnit: () => choices.choose(UNIT, "Times are in", () => null) as "s" | "ms" | null,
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
      plan.files.push({
        path,
        format: read.format,
        modality,
        trials: placed.length,
        measures: read.names.length,
        stepMs: max(sequences, ({ stepMs }) => stepMs) ?? 0,
        longestMs: max(sequences, ({ stepMs, present }) => stepMs * present.length) ?? 0,
        measured:
          sum(sequences, ({ present }) => sum(present)) /
          Math.max(
            1,
            sum(sequences, ({ present }) => present.length),
          ),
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
      `The split puts ${counted(inSeveralSets("participant"), "participant")} in more than one set, so its test set does not show how a model does on new people.`,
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

function meaningOf(
  { format, names }: FeatureFile,
  path: string,
  choices: ImportChoices,
): { modality: FeatureModality; relative: string[] } {
  if (format === "covarep") return { modality: "audio", relative: [] };
  if (format !== "table")
    return { modality: "video", relative: names.filter((name) => !/_c$|^confidence$/i.test(name)) };
  const guess = /audio|voice|sound|acoustic|covarep/i.test(path)
    ? "audio"
    : /word|text|glove|language/i.test(path)
      ? "words"
      : "video";
  const modality = choices.choose(MODALITY, path, () => guess) as FeatureModality;
  const subtracts =
    modality === "video" && choices.choose(BASELINE, "Video measures", () => "keep") === "subtract";
  return { modality, relative: subtracts ? names : [] };
}

/** OpenFace numbers the faces but cannot say whose they are, so the user has to. */
function oneFaceEach(series: FeatureSeries[], path: string, choices: ImportChoices): FeatureSeries[] {
  const faces = groups(series, ({ face }) => face);
  if (faces.length === 1) return series;
  const seconds = (own: FeatureSeries[]): number =>
    sum(own, ({ sequence }) => sum(sequence.present) * sequence.stepMs) / 1000;
  const answers = faces.map(([face, own]) => ({
    value: face,
    label: `face_id ${face}, tracked for ${seconds(own)} s`,
  }));
  const chosen = choices.choose(
    { id: `face ${path}`, title: "The participant's face", answers },
    path,
    () => null,
  );
  if (chosen === null) throw new Error(`It holds ${faces.length} faces. Choose the participant's.`);
  return series.filter(({ face }) => face === chosen);
}

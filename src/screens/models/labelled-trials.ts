import { greatest, rollups } from "d3-array";
import type { Example } from "../../learn/examples";
import { isMeasured } from "../../learn/inputs";
import { readBodies, readRecord } from "../../store/reads";
import type { FinalTrial } from "../../study/agreement/final-labels";
import { ageGroupsOf } from "../../study/analysis/age-groups";
import { analysisColumnsKind, DETECT_COLUMNS } from "../../study/records/analysis-columns";
import { codebookKind } from "../../study/records/codebook";
import type { GivenSet } from "../../study/records/imported-features";
import type { LearntCodebook } from "../../study/records/model";
import { participantKind } from "../../study/records/participant";
import { codebookVersion } from "../../study/video/codebook-edit";
import type { Viewer, WithheldTrial } from "../../study/video/withheld";
import { readFinalTrials, readVideoRecordsFor } from "../common/reliability/final-labels";
import { type Features, readStudyFeatures, type TrialFeatures } from "../common/video/feature-reader";

/** Every modality that a model could read, the face descriptors among them as `lbp`. */
export type Inputs = Pick<Features, "sequences" | "versions">;

export interface LabelledTrial extends Omit<Example, "sequences">, Inputs {
  trial: string;
  assisted: boolean;
  ageGroup: { rank: number; name: string } | null;
  set: GivenSet | null;
}

export interface LabelledTrials {
  codebook: LearntCodebook;
  /** Those whose final label is a level of the codebook in use, with or without features. */
  trials: LabelledTrial[];
  /** Of every trial, labelled or not. */
  features: Map<string, TrialFeatures>;
  withheld: WithheldTrial[];
}

/** It reads the whole study, so call it in a worker. A `viewer` gets no label of a trial that they have yet to code. */
export async function readLabelledTrials(
  study: string,
  descriptors: boolean,
  viewer?: Viewer,
): Promise<LabelledTrials> {
  const visible = viewer && (await readVideoRecordsFor(study, viewer));
  const [{ rows }, codebook, participants, columns] = await Promise.all([
    readFinalTrials(study, visible?.records),
    readCodebook(study),
    readBodies(study, participantKind),
    readRecord(study, analysisColumnsKind),
  ]);
  const features = await readStudyFeatures(study, { final: rows, descriptors });
  const details = new Map(participants.map(({ id, attributes }) => [id, attributes]));
  const ageGroups = ageGroupsOf(
    rows.map(({ trial }) => ({ trial: trial.attributes, participant: details.get(trial.participant) ?? {} })),
    columns?.body ?? DETECT_COLUMNS,
  );
  const trials = rows.flatMap((row, at) => {
    const { id, participant } = row.trial;
    const level = codebook.label.levels.findIndex((each) => each.id === row.level);
    const own = features.get(id);
    if (level < 0 || !own) return [];
    const ageGroup = ageGroups[at] ?? null;
    const cues = codebook.cues.map((cue) => cueTarget(row, cue.id));
    return [
      {
        ...inputsOf(own),
        trial: id,
        participant,
        level,
        cues,
        ageGroup,
        assisted: row.assisted,
        set: own.set,
      },
    ];
  });
  return { codebook, trials, features, withheld: visible?.withheld ?? [] };
}

/** The one in use, without its keys and example trials. */
export async function readCodebook(study: string): Promise<LearntCodebook> {
  const codebooks = await readBodies(study, codebookKind);
  if (codebooks.length === 0) throw new Error("This study has no codebook.");
  const codebook = codebookVersion(codebooks);
  return { ...codebook, cues: codebook.cues.map(({ id, name, definition }) => ({ id, name, definition })) };
}

/** A modality in which nothing was measured is left out. */
export function inputsOf({ sequences, versions, descriptors }: Features): Inputs {
  const all = Object.entries(sequences).map(([name, sequence]) => ({
    name,
    sequence,
    version: versions[name]!,
  }));
  const measured = [...all, ...(descriptors ? [{ name: "lbp", ...descriptors }] : [])].filter(
    ({ sequence }) => isMeasured(sequence),
  );
  return {
    sequences: Object.fromEntries(measured.map(({ name, sequence }) => [name, sequence])),
    versions: Object.fromEntries(measured.map(({ name, version }) => [name, version])),
  };
}

/** Words alone are not enough: they come from a coder, and say nothing of a trial that was never measured. */
export function hasFeatures({ sequences }: Inputs, isWordsEnough: boolean): boolean {
  return Boolean(sequences.video ?? sequences.audio ?? (isWordsEnough && sequences.words));
}

/** By modality, the version that most of the trials have. */
export function commonestVersions(trials: readonly Inputs[]): Map<string, string> {
  const commonest = (same: [string, string][]): string => {
    const counts = rollups(
      same,
      ({ length }) => length,
      ([, version]) => version,
    );
    return greatest(counts, ([, count]) => count)![0];
  };
  return new Map(
    rollups(
      trials.flatMap(({ versions }) => Object.entries(versions)),
      commonest,
      ([name]) => name,
    ),
  );
}

/** Null where the cue could not be seen or was not coded, which says nothing about whether it was there. */
function cueTarget({ marks }: FinalTrial, cue: string): number | null {
  if (marks[cue] === "present") return 1;
  return marks[cue] === "absent" ? 0 : null;
}

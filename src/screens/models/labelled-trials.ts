import { readRecords } from "../../store/reads";
import { codebookVersion } from "../../study/codebook-edit";
import type { FinalTrial } from "../../study/final-labels";
import { type Codebook, codebookKind } from "../../study/records/codebook";
import { readFinalTrials } from "../common/final-labels";

export interface LabelledTrials {
  codebook: Codebook;
  rows: (FinalTrial & { levelIndex: number })[];
}

/** The trials with footage whose final label is a level of the codebook in use. */
export async function readLabelledTrials(study: string): Promise<LabelledTrials> {
  const [final, codebooks] = await Promise.all([readFinalTrials(study), readRecords(study, codebookKind)]);
  if (codebooks.length === 0) throw new Error("This study has no codebook.");
  const codebook = codebookVersion(codebooks.map(({ body }) => body));
  const rows = final.rows
    .map((row) => ({ ...row, levelIndex: codebook.label.levels.findIndex(({ id }) => id === row.level) }))
    .filter(({ trial, levelIndex }) => trial.footage !== null && levelIndex >= 0);
  return { codebook, rows };
}

/** Null where the cue could not be seen or was not coded, which says nothing about whether it was there. */
export function cueTarget({ marks }: FinalTrial, cue: string): number | null {
  if (marks[cue] === "present") return 1;
  return marks[cue] === "absent" ? 0 : null;
}

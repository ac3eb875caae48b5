import type { Meaning } from "../../study/analysis/column-meanings";
import type { Role } from "../../study/records/analysis-columns";
import type { Codebook } from "../../study/records/codebook";
import type { CaseFigure, CodedTrial, Grouping, Outcome, Sample } from "./cases";
import { missingFigure } from "./figure";

export type RoleGrouping = Grouping<CodedTrial> & Pick<Meaning, "hardFrom" | "easyUpTo">;

/** A video study after the filter, as its figures need it. */
export interface VideoView {
  sample: Sample<CodedTrial>;
  codebook: Codebook;
  cues: Outcome<CodedTrial>[];
  levels: Outcome<CodedTrial>[];
  /** The label's highest level, against all the others. */
  uncertain: Outcome<CodedTrial>;
  roles: Partial<Record<Role, RoleGrouping>>;
  /** The column that the user groups by, or else the condition. */
  grouping: Grouping<CodedTrial> | null;
}

/** The figure, or else a note that says which column it lacks. */
export function needing(
  { roles }: VideoView,
  role: Role,
  title: string,
  make: (grouping: RoleGrouping, title: string) => CaseFigure,
): CaseFigure {
  const grouping = roles[role];
  if (grouping) return make(grouping, title);
  return missingFigure(
    title,
    `No column was recognised as ${role}. Pick one under “Columns”, or add a trial table on the Set up tab.`,
  );
}

import { DEFAULT_SCHEME } from "./classroom/scheme-presets";
import type { Change } from "./record-kind";
import { codebookKind } from "./records/codebook";
import { type Coder, coderKind } from "./records/coder";
import { schemeKind } from "./records/scheme";
import { type Study, studyKind } from "./records/study";
import { UNCERTAINTY_CODEBOOK } from "./video/codebook-preset";

/** The records that a study starts with. */
export function newStudy(study: Study, lead: Coder): Change[] {
  return [
    studyKind.put(study),
    coderKind.put(lead),
    study.kind === "classroom" ? schemeKind.put(DEFAULT_SCHEME) : codebookKind.put(UNCERTAINTY_CODEBOOK),
  ];
}

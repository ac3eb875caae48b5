import { UNCERTAINTY_CODEBOOK } from "./codebook-preset";
import type { Change } from "./record-kind";
import { codebookKind } from "./records/codebook";
import { type Coder, coderKind } from "./records/coder";
import { schemeKind } from "./records/scheme";
import { type Study, studyKind } from "./records/study";
import { DEFAULT_SCHEME } from "./scheme-presets";

/** The records that a study starts with. */
export function newStudy(study: Study, lead: Coder): Change[] {
  return [
    studyKind.put(study),
    coderKind.put(lead),
    study.kind === "classroom" ? schemeKind.put(DEFAULT_SCHEME) : codebookKind.put(UNCERTAINTY_CODEBOOK),
  ];
}

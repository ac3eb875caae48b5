import { readBodies } from "../../store/reads";
import type { FinalReport } from "../../study/agreement/final-labels";
import { bodies } from "../../study/record-kind";
import { type Codebook, codebookKind } from "../../study/records/codebook";
import type { Participant } from "../../study/records/participant";
import { everyCue } from "../../study/versions";
import { readFinalTrials, readVideoRecordsFor } from "../common/reliability/final-labels";
import type { Session } from "../common/session";
import type { CodedTrial } from "./cases";

export interface VideoData {
  kind: "video";
  trials: CodedTrial[];
  codebook: Codebook;
  participants: Map<string, Participant>;
  report: FinalReport;
  /** Some coded trials are kept from the viewer. */
  isPartial: boolean;
}

export async function readVideoData({ study, coder }: Session): Promise<VideoData> {
  const [{ records, withheld }, codebooks] = await Promise.all([
    readVideoRecordsFor(study.id, coder),
    readBodies(study.id, codebookKind),
  ]);
  const { rows, report } = await readFinalTrials(study.id, records);
  return {
    kind: "video",
    trials: rows.map((row) => ({ ...row, cluster: row.trial.participant })),
    codebook: everyCue(codebooks),
    participants: new Map(bodies(records.participants).map((participant) => [participant.id, participant])),
    report,
    isPartial: withheld.length > 0,
  };
}

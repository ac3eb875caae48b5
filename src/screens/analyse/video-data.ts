import { readBodies } from "../../store/reads";
import type { FinalReport } from "../../study/agreement/final-labels";
import { bodies } from "../../study/record-kind";
import { type Codebook, codebookKind } from "../../study/records/codebook";
import { lookKind } from "../../study/records/look";
import type { Participant } from "../../study/records/participant";
import { everyCue } from "../../study/versions";
import { Blinding } from "../../study/video/blinding";
import { readFinalTrials, readVideoRecords } from "../common/reliability/final-labels";
import type { Session } from "../common/session";
import type { CodedTrial } from "./cases";

export interface VideoData {
  kind: "video";
  trials: CodedTrial[];
  codebook: Codebook;
  participants: Map<string, Participant>;
  report: FinalReport;
  /** The viewer is no lead, and some trials are not open to them. */
  isPartial: boolean;
}

/** A lead gets every trial, to sum up. Anyone else gets only those that are open to them. */
export async function readVideoData({ study, coder }: Session): Promise<VideoData> {
  const [records, looks, codebooks] = await Promise.all([
    readVideoRecords(study.id),
    readBodies(study.id, lookKind, coder.id),
    readBodies(study.id, codebookKind),
  ]);
  const blinding = new Blinding(coder.id, bodies(records.labels), looks);
  const trials = records.trials.filter(({ body }) => coder.role === "lead" || blinding.isOpen(body.id));
  const { rows, report } = await readFinalTrials(study.id, { ...records, trials });
  return {
    kind: "video",
    trials: rows.map((row) => ({ ...row, cluster: row.trial.participant })),
    codebook: everyCue(codebooks),
    participants: new Map(bodies(records.participants).map((participant) => [participant.id, participant])),
    report,
    isPartial: trials.length < records.trials.length,
  };
}

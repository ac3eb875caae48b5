import { expose } from "comlink";
import type { Estimate } from "../../stats/estimate";
import { readBodies, readRecords } from "../../store/reads";
import { naturalOrder } from "../../study/natural-order";
import { coderKind } from "../../study/records/coder";
import { labelKind } from "../../study/records/label";
import { lessonKind } from "../../study/records/lesson";
import { observationKind } from "../../study/records/observation";
import { type ReliabilityRequest, readReliability } from "../common/reliability/study-reliability";
import { readQueueSources } from "../common/video/queue";
import {
  classroomProgress,
  type CoderProgress,
  type PairAgreement,
  pairAgreement,
  videoProgress,
} from "./team-progress";

export interface Team {
  coders: CoderProgress[];
  pairs: PairAgreement[];
  codes: { name: string; n: number; kappa: Estimate }[];
  criterion: number;
}

const api = {
  /** The kappas are those of the Agreement tab. */
  async read(request: ReliabilityRequest): Promise<Team> {
    const [coders, report] = await Promise.all([readProgress(request), readReliability(request)]);
    const { criterion } = report.settings;
    const variables = report.variables.filter(({ n, isAlternative }) => n > 0 && !isAlternative);
    return {
      coders,
      criterion,
      pairs: pairAgreement(report.coders, variables, criterion),
      codes: variables.map(({ name, n, kappa }) => ({ name, n, kappa })),
    };
  },
};

async function readProgress({ study: { id, kind } }: ReliabilityRequest): Promise<CoderProgress[]> {
  const known = await readBodies(id, coderKind);
  const coders = known.toSorted((a, b) => naturalOrder(a.name, b.name)).map((coder) => coder.id);
  return kind === "video"
    ? videoProgress(coders, await readQueueSources(id), await readRecords(id, labelKind))
    : classroomProgress(coders, await readBodies(id, lessonKind), await readRecords(id, observationKind));
}

export type TeamWorker = typeof api;

expose(api);

import { useSuspenseQuery } from "@tanstack/react-query";
import { runInWorker } from "../../device/worker-task";
import { studyQuery } from "../../store/queries";
import { trialAdjudicationKind } from "../../study/records/adjudication";
import { assignmentKind } from "../../study/records/assignment";
import { codebookKind } from "../../study/records/codebook";
import { finalRuleKind } from "../../study/records/final-rule";
import { goldTaskKind } from "../../study/records/gold";
import { importedFeaturesKind } from "../../study/records/imported-features";
import { amendmentKind, labelKind } from "../../study/records/label";
import { lookKind } from "../../study/records/look";
import { participantKind } from "../../study/records/participant";
import { trialKind } from "../../study/records/trial";
import { useSession } from "../common/session";
import type { MeasurableTrial } from "../common/video/feature-cache";
import type { Stock, StockApi } from "./stock.worker";

const KINDS = [
  trialKind,
  participantKind,
  assignmentKind,
  goldTaskKind,
  codebookKind,
  labelKind,
  lookKind,
  amendmentKind,
  trialAdjudicationKind,
  finalRuleKind,
  importedFeaturesKind,
];

export function useStock(): Stock {
  const { study, coder } = useSession();
  const take = ({ signal }: { signal: AbortSignal }): Promise<Stock> => {
    const worker = new Worker(new URL("./stock.worker.ts", import.meta.url), { type: "module" });
    return runInWorker<StockApi, Stock>(worker, (api) => api.take(study.id, coder), signal);
  };
  return useSuspenseQuery(studyQuery(study.id, ["stock", coder.id], KINDS, take)).data;
}

/** The clips that have neither imported features nor extracted ones. */
export function unmeasuredOf(trials: readonly MeasurableTrial[], stock: Stock): MeasurableTrial[] {
  const imported = new Set(stock.imported);
  return trials.filter(({ trial, summary }) => !summary && !imported.has(trial.id));
}

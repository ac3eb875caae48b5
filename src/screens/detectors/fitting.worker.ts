import { expose } from "comlink";
import { type Job, type JobResult, type Plan, runJob } from "../../learn/detectors/comparison";
import { type StateDetector, StateFitter } from "../../learn/detectors/fitting";
import { type Report, reportOn } from "../../learn/detectors/report";

let plan: Plan;

const api = {
  load(given: Plan): void {
    plan = given;
  },
  run: (job: Job): JobResult => runJob(plan, job),
  report: (given: Plan, results: JobResult[]): Report => reportOn(given, results),
  /** The plan's first model, trained on every row. */
  fitFinal(state: number): StateDetector {
    const { examples, entrants, seed } = plan;
    return new StateFitter(examples, examples.rows, state, seed).fit(entrants[0]!.model, null);
  },
};

export type FittingWorker = typeof api;

expose(api);

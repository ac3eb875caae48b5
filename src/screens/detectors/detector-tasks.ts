import type { Remote } from "comlink";
import { range } from "d3-array";
import { runOnPool } from "../../device/worker-pool";
import { runInWorker } from "../../device/worker-task";
import type { ComparisonOptions, Plan } from "../../learn/detectors/comparison";
import type { Report } from "../../learn/detectors/report";
import type { Authorship } from "../../store/commit";
import { refreshed } from "../../store/query-client";
import type { Detector } from "../../study/records/detector";
import { type Task, type TaskControls, useTask } from "../../ui/task";
import { useSession } from "../common/session";
import type { FittingWorker } from "./fitting.worker";
import type { InputsWorker } from "./inputs.worker";

export function inputsWorker(): Worker {
  return new Worker(new URL("./inputs.worker.ts", import.meta.url), { type: "module" });
}

export function withInputs<Result>(
  task: (api: Remote<InputsWorker>) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  return runInWorker(inputsWorker(), task, signal);
}

export function useAuthorship(): Authorship {
  const { study, coder } = useSession();
  return { study: study.id, author: coder.id };
}

/** A task in the worker that reads and writes the study. It ends once the screen shows what it wrote. */
export function useInputsTask<Args extends unknown[], Result>(
  work: (
    api: Remote<InputsWorker>,
    controls: TaskControls & { by: Authorship },
    ...args: Args
  ) => Promise<Result>,
): Task<Args, Result> {
  const by = useAuthorship();
  return useTask(async (controls, ...args: Args) => {
    const result = await withInputs((api) => work(api, { ...controls, by }, ...args), controls.signal);
    await refreshed();
    return result;
  });
}

export async function compareModels(
  study: string,
  options: ComparisonOptions,
  controls: TaskControls,
): Promise<Report> {
  const { plan } = await withInputs((api) => api.plan(study, options), controls.signal);
  const results = await onPool(plan, plan.jobs, (api, job) => api.run(job), controls);
  return runInWorker<FittingWorker, Report>(
    fittingWorker(),
    (api) => api.report(plan, results),
    controls.signal,
  );
}

export async function fitDetector(
  study: string,
  options: ComparisonOptions,
  controls: TaskControls,
): Promise<Pick<Detector, "features" | "states" | "rows" | "participants" | "seed">> {
  const { plan, participants } = await withInputs((api) => api.plan(study, options), controls.signal);
  const { features, states, rows } = plan.examples;
  const fitted = await onPool(plan, range(states.length), (api, state) => api.fitFinal(state), controls);
  return {
    features,
    states: fitted.map(({ model, ...rest }, at) => {
      if (model.kind === "neighbours")
        throw new Error("A kNN detector is a copy of the students' rows, so it is not saved.");
      return { ...rest, model, name: states[at]! };
    }),
    rows: rows.length,
    participants,
    seed: plan.seed,
  };
}

function onPool<Job, Result>(
  plan: Plan,
  jobs: readonly Job[],
  run: (api: Remote<FittingWorker>, job: Job) => Promise<Result>,
  { signal, onProgress }: TaskControls,
): Promise<Result[]> {
  const loaded = new WeakSet<Remote<FittingWorker>>();
  let done = 0;
  const runLoaded = async (api: Remote<FittingWorker>, job: Job): Promise<Result> => {
    if (!loaded.has(api)) await api.load(plan);
    loaded.add(api);
    const result = await run(api, job);
    onProgress(++done / jobs.length);
    return result;
  };
  return runOnPool(fittingWorker, jobs, runLoaded, { signal });
}

function fittingWorker(): Worker {
  return new Worker(new URL("./fitting.worker.ts", import.meta.url), { type: "module" });
}

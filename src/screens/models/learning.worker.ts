import { expose } from "comlink";
import { type Backend, runningBackend, startBackend } from "../../learn/backend";
import { predict, type Prediction } from "../../learn/cue-ensemble";
import type { Sequences } from "../../learn/inputs";
import type { Model } from "../../study/records/model";
import { trainModel } from "./model-training";
import { restoreEnsemble } from "./stored-model";

const api = {
  startBackend,
  trainModel,
  predict(model: Model, sequences: Sequences): Prediction & { backend: Backend } {
    return { ...predict(restoreEnsemble(model), sequences), backend: runningBackend() };
  },
};

export type LearningApi = typeof api;

expose(api);

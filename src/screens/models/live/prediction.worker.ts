import { expose } from "comlink";
import { startBackend } from "../../../learn/backend";
import type { Prediction } from "../../../learn/examples";
import { predict, type Predictor } from "../../../learn/predictor";
import type { Sequences } from "../../../study/records/features";
import type { PortableModel } from "../../../study/records/model";
import { restorePredictor } from "../stored-model";

let predictor: Predictor;

const api = {
  /** One window at a time is too little work for a graphics card. */
  async load(model: PortableModel, wasmFolder: string): Promise<void> {
    await startBackend("wasm", wasmFolder);
    predictor = restorePredictor(model);
  },
  predict: (window: Sequences): Prediction => predict(predictor, [window])[0]!,
};

export type PredictionApi = typeof api;

expose(api);

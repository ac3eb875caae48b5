import { base64 } from "@scure/base";
import type { Ensemble } from "../../learn/cue-ensemble";
import type { Weights } from "../../learn/layers";
import type { Model } from "../../study/records/model";

type StoredWeights = Model["stages"]["cues"]["weights"];

export function storeWeights(weights: Weights): StoredWeights {
  return [...weights].map(([name, { shape, values }]) => ({
    name,
    shape,
    base64: base64.encode(new Uint8Array(values.buffer)),
  }));
}

export function restoreEnsemble({ modalities, size, cues, label, stages }: Model): Ensemble {
  return {
    modalities,
    size: { ...size, cues: cues.length, levels: label.levels.length },
    weights: { cues: restoreWeights(stages.cues.weights), label: restoreWeights(stages.label.weights) },
  };
}

function restoreWeights(stored: StoredWeights): Weights {
  return new Map(
    stored.map(({ name, shape, base64: text }) => [
      name,
      { shape, values: new Float32Array(base64.decode(text).slice().buffer) },
    ]),
  );
}

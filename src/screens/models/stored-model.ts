import { base64 } from "@scure/base";
import type { Weights } from "../../learn/layers";
import type { Predictor } from "../../learn/predictor";
import type { PortableModel } from "../../study/records/model";

type StoredWeights = PortableModel["weights"]["label"];

export function storedPredictor(
  { architecture, size, modalities, label, members }: Predictor,
  versions: ReadonlyMap<string, string>,
): Pick<PortableModel, "architecture" | "size" | "modalities" | "weights"> {
  return {
    architecture,
    size,
    modalities: modalities.map((modality) => ({
      ...modality,
      version: versions.get(modality.name)!,
    })) as PortableModel["modalities"],
    weights: { label: storeWeights(label), members: members.map(storeWeights) },
  };
}

export function restorePredictor({
  architecture,
  modalities,
  size,
  codebook,
  weights,
}: PortableModel): Predictor {
  return {
    architecture,
    modalities,
    size,
    cues: codebook.cues.length,
    levels: codebook.label.levels.length,
    label: restoreWeights(weights.label),
    members: weights.members.map(restoreWeights),
  };
}

function storeWeights(weights: Weights): StoredWeights {
  return [...weights].map(([name, { shape, values }]) => ({
    name,
    shape,
    base64: base64.encode(new Uint8Array(values.buffer)),
  }));
}

function restoreWeights(stored: StoredWeights): Weights {
  return new Map(
    stored.map(({ name, shape, base64: text }) => [
      name,
      { shape, values: new Float32Array(base64.decode(text).slice().buffer) },
    ]),
  );
}

import { emptySequence } from "../../features/sequence";
import { OWN_VERSION, WORDS_VERSION } from "../../features/version";
import { checkSize, DOCUMENT_LIMIT } from "../../formats/limits";
import { predict } from "../../learn/predictor";
import { hashText } from "../../study/ids";
import type { Model, PortableModel } from "../../study/records/model";
import { readStudyFeatures } from "../common/video/feature-reader";
import { readCodebook } from "./labelled-trials";
import { readModelFile } from "./model-file";
import { fittedTo } from "./model-fit";
import { restorePredictor } from "./stored-model";

/** The model in the file, once it is known to run in this study. Call it in a worker, with a backend started. */
export async function importModel(study: string, file: File): Promise<Model> {
  checkSize(file.size, DOCUMENT_LIMIT);
  const model = fittedTo(readModelFile(await file.text()), await readCodebook(study));
  const features = [...(await readStudyFeatures(study)).values()];
  for (const { name, version } of model.modalities) {
    const known = new Set([
      name === "words" ? WORDS_VERSION : OWN_VERSION,
      ...features.flatMap(({ versions }) => versions[name] ?? []),
    ]);
    if (!known.has(version)) {
      throw new Error(
        `The model reads ${name} features of version ${version}, and this study's are of version ${[...known].join(" or ")}.`,
      );
    }
  }
  if (!runs(model)) throw new Error("The model is damaged: its weights do not give a prediction.");
  return { ...model, id: hashText(JSON.stringify(model)).slice(0, 16), origin: null };
}

function runs(model: PortableModel): boolean {
  const blank = model.modalities.map(({ name, measures, stepMs }) => [
    name,
    { ...emptySequence(measures, 1, stepMs), present: Uint8Array.of(1) },
  ]);
  try {
    const predictor = restorePredictor(model);
    const weights = [predictor.label, ...predictor.members].flatMap((network) => [...network.values()]);
    return (
      weights.every(({ values }) => values.every(Number.isFinite)) &&
      predict(predictor, [Object.fromEntries(blank)])[0]!.levels.every(Number.isFinite)
    );
  } catch {
    return false;
  }
}

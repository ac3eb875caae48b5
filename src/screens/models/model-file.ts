import * as z from "zod";
import { readJson } from "../../formats/json";
import { type PortableModel, portableModelSchema } from "../../study/records/model";
import { modelCard } from "./model-card";

const FORMAT = "cuebook-model";
const FORMAT_VERSION = 1;
const WHAT = "a Cuebook model";

/** The schema is the allow-list: whatever else the record holds, such as whom it learnt from, stays behind. */
export function writeModelFile(model: PortableModel): string {
  const file = {
    format: FORMAT,
    formatVersion: FORMAT_VERSION,
    about: modelCard(model),
    model: portableModelSchema.parse(model),
  };
  return JSON.stringify(file, null, 1);
}

export function readModelFile(text: string): PortableModel {
  if (!text.trimStart().startsWith("{"))
    throw new Error(`The file is not ${WHAT}, which is JSON that Export model writes.`);
  const { formatVersion } = readJson(
    text,
    z.object({ format: z.literal(FORMAT), formatVersion: z.int() }),
    WHAT,
  );
  if (formatVersion > FORMAT_VERSION)
    throw new Error("The model was made by a newer Cuebook. Update this one, and try again.");
  const { model } = readJson(text, z.object({ model: portableModelSchema }), WHAT);
  const levels = model.codebook.label.levels.length;
  const { test, sets } = model.card;
  const isWhole =
    model.modalities.every(
      ({ measures, means, sds }) => means.length === measures.length && sds.length === measures.length,
    ) &&
    [test.confusion, ...test.confusion, sets.training.levels].every(({ length }) => length === levels) &&
    (model.architecture === "ensemble") ===
      (model.weights.members.length > 0 && model.codebook.cues.length > 0);
  if (!isWhole) throw new Error("The model is damaged: its parts do not fit each other.");
  return model;
}

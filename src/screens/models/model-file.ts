import { sum } from "d3-array";
import * as z from "zod";
import { readJson } from "../../formats/json";
import { hashText } from "../../study/ids";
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
    checksum: checksumOf(model),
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
  const { model, checksum } = readJson(
    text,
    z.object({ model: portableModelSchema, checksum: z.string().optional() }),
    WHAT,
  );
  // The first release wrote none.
  if (checksum !== undefined && checksum !== checksumOf(model))
    throw new Error("The model is damaged: its numbers have changed since it was exported. Export it again.");
  if (!isWhole(model)) throw new Error("The model is damaged: its parts do not fit each other.");
  return model;
}

/** Of every number that a prediction rests on: with one digit wrong, a model still runs and looks right. */
function checksumOf({ architecture, size, modalities, weights }: PortableModel): string {
  const scaling = modalities.map(({ name, stepMs, steps, means, sds }) => [name, stepMs, steps, means, sds]);
  const values = [weights.label, ...weights.members].map((network) => network.map(({ base64 }) => base64));
  return hashText(JSON.stringify([architecture, size.heads, size.layers, scaling, values]));
}

function isWhole({
  architecture,
  codebook,
  modalities,
  weights,
  card: { test, sets },
}: PortableModel): boolean {
  const byLevel = [test.confusion, ...test.confusion, ...Object.values(sets).map(({ levels }) => levels)];
  return (
    modalities.every(
      ({ measures, means, sds }) => means.length === measures.length && sds.length === measures.length,
    ) &&
    byLevel.every(({ length }) => length === codebook.label.levels.length) &&
    sum(test.confusion.flat()) > 0 &&
    [weights.members, codebook.cues].every(({ length }) => length > 0 === (architecture === "ensemble"))
  );
}

import { base64 } from "@scure/base";
import * as z from "zod";
import { RecordKind } from "../record-kind";
import type { Sequence } from "./features";

export const MODALITIES = ["video", "audio", "words"] as const;
export const GIVEN_SETS = ["training", "validation", "test"] as const;

export type FeatureModality = (typeof MODALITIES)[number];
export type GivenSet = (typeof GIVEN_SETS)[number];

const schema = z.object({
  trial: z.string(),
  participant: z.string(),
  modality: z.enum(MODALITIES),
  /** What made them: "openface-1", "openface-2", "covarep", "table" or "simulated". Never a file's name. */
  origin: z.string(),
  names: z.array(z.string()).min(1),
  /** The measures that are read relative to the participant's baseline. They are stored as given. */
  relative: z.array(z.string()),
  /** The first step starts with the trial. */
  stepMs: z.number().positive(),
  /** A row of little-endian 32-bit floats for each step. A step that was not measured is all NaN. */
  base64: z.string(),
});

/** One modality of one trial, made outside Cuebook or simulated. No footage can give it again, so it is data. */
export type ImportedFeatures = z.infer<typeof schema>;

export const importedFeaturesKind = new RecordKind({
  name: "imported-features",
  version: 1,
  reach: "shared",
  schema,
  key: (features) => [features.trial, features.modality],
  participant: (features) => features.participant,
});

/** Where a dataset's own split puts a trial. */
export const givenSetKind = new RecordKind({
  name: "given-set",
  version: 1,
  reach: "shared",
  schema: z.object({ trial: z.string(), participant: z.string(), set: z.enum(GIVEN_SETS) }),
  key: (given) => [given.trial],
  participant: (given) => given.participant,
});

/** The part of a record that holds its sequence. */
export function packSequence(sequence: Sequence): Pick<ImportedFeatures, "names" | "stepMs" | "base64"> {
  const { names, stepMs, values, present } = sequence;
  const marked = values.map((value, index) => (present[Math.floor(index / names.length)] ? value : NaN));
  return { names, stepMs, base64: base64.encode(new Uint8Array(marked.buffer)) };
}

export function unpackSequence({ names, stepMs, base64: text }: ImportedFeatures): Sequence {
  const values = new Float32Array(base64.decode(text).slice().buffer);
  const present = new Uint8Array(values.length / names.length).map((_, step) =>
    Number(!Number.isNaN(values[step * names.length])),
  );
  return { names, stepMs, values: values.map((value) => value || 0), present };
}

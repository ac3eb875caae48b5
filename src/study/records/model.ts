import * as z from "zod";
import { RecordKind } from "../record-kind";

const named = z.object({ id: z.string(), name: z.string() });
const count = z.int().nonnegative();
const auc = z.number().nullable();

const modality = z.object({
  name: z.string(),
  measures: z.array(z.string()),
  stepMs: z.number().positive(),
  steps: z.int().positive().max(10_000),
  means: z.array(z.number()),
  sds: z.array(z.number()),
});

const stage = z.object({
  /** Little-endian 32-bit floats. */
  weights: z.array(z.object({ name: z.string(), shape: z.array(count), base64: z.base64() })),
  losses: z.array(z.object({ training: z.number(), validation: z.number().nullable() })),
  keptEpoch: count,
});

/** Who was in one set of the split, and how the model did on it. No single trial's prediction is kept. */
const set = z.object({
  participants: z.array(z.string()),
  trials: z.array(z.string()),
  confusion: z.array(z.array(count)),
  auc,
  cues: z.array(z.object({ coded: count, present: count, right: count, auc })),
});

const schema = z.object({
  id: z.string(),
  name: z.string().min(1),
  architecture: z.literal("cue-ensemble"),
  /** The version of the features that it reads. */
  extractor: z.int(),
  codebookVersion: z.int(),
  /** Its outputs, in order, named as they were when it was trained. */
  cues: z.array(named).min(1),
  label: z.object({ name: z.string(), levels: z.array(named).min(2) }),
  seed: z.int(),
  size: z.object({ width: count, heads: count, layers: count, dropout: z.number(), hidden: count }),
  modalities: z.array(modality).min(1),
  stages: z.object({ cues: stage, label: stage }),
  sets: z.object({ training: set, validation: set, test: set }),
  /** Labelled trials that had no features, or neither a face nor sound. */
  trialsLeftOut: count,
  /** What TensorFlow.js said that it had run on. */
  backend: z.enum(["webgl", "wasm"]),
  trainingMs: z.number(),
});

/** A trained model, with all that running it and judging it takes. */
export type Model = z.infer<typeof schema>;
export type ModelSet = z.infer<typeof set>;

export const modelKind = new RecordKind({
  name: "model",
  version: 1,
  reach: "shared",
  schema,
  key: (model) => [model.id],
});

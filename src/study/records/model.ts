import * as z from "zod";
import { RecordKind } from "../record-kind";

const count = z.int().nonnegative();
const auc = z.number().nullable();
const code = z.object({ id: z.string(), name: z.string(), definition: z.string() });

/** The cues and levels as they were worded at training, in the order of the outputs. */
export const learntCodebookSchema = z.object({
  version: z.int(),
  cues: z.array(code).max(500),
  label: z.object({
    name: z.string(),
    levels: z
      .array(code.extend({ value: z.number() }))
      .min(2)
      .max(9),
  }),
});

/** How a model did on one set of trials. No single trial's prediction is kept. */
export const evaluationSchema = z.object({
  confusion: z.array(z.array(count)),
  auc,
  cues: z.array(z.object({ coded: count, present: count, right: count, auc })),
  calibration: z.array(z.object({ trials: count, predicted: z.number(), positives: count })),
});

/** `levels` counts the trials at each level of the label. */
const setSize = z.object({ children: count, levels: z.array(count) });
export const setSizesSchema = z.object({ training: setSize, validation: setSize, test: setSize });
export const presetSchema = z.enum(["recommended", "paper"]);
export const backendSchema = z.enum(["webgl", "wasm"]);

const modality = z.object({
  name: z.enum(["video", "audio", "words", "lbp"]),
  /** Of the features. The model reads no other. */
  version: z.string(),
  measures: z.array(z.string()).min(1),
  stepMs: z.number().positive(),
  steps: z.int().positive().max(1000),
  /** The median length of a training trial. A model saved by an early release lacks it. */
  usualMs: z.number().positive().optional(),
  means: z.array(z.number()),
  sds: z.array(z.number().nonnegative()),
});

/** Little-endian 32-bit floats. */
const weights = z.array(z.object({ name: z.string(), shape: z.array(count), base64: z.string() }));

/** All that running a model and judging it takes. It names nobody, so it is also what a model file holds. */
export const portableModelSchema = z.object({
  name: z.string().min(1),
  architecture: z.enum(["ensemble", "mult", "contrastive", "basic", "pooled", "adult"]),
  /** Only an ensemble has cues. */
  codebook: learntCodebookSchema,
  modalities: z.array(modality).min(1).max(4),
  size: z.object({
    width: z.int().min(2).max(512),
    heads: z.int().min(1).max(64),
    layers: z.int().min(1).max(24),
    dropout: z.number(),
  }),
  /** `label` gives the label, and an ensemble's `members` give the cues. */
  weights: z.object({ label: weights, members: z.array(weights).max(20) }),
  card: z.object({
    simulated: z.boolean(),
    preset: presetSchema,
    seed: z.int(),
    backend: backendSchema,
    sets: setSizesSchema,
    test: evaluationSchema,
  }),
});

const schema = portableModelSchema.extend({
  id: z.string(),
  /** Whom it learnt from, and the trials whose labels its card counts. Null for a model that came in a file. */
  origin: z.object({ participants: z.array(z.string()), trials: z.array(z.string()) }).nullable(),
});

export type PortableModel = z.infer<typeof portableModelSchema>;
export type Model = z.infer<typeof schema>;
export type LearntCodebook = z.infer<typeof learntCodebookSchema>;
export type SetSizes = z.infer<typeof setSizesSchema>;

export const modelKind = new RecordKind({
  name: "model",
  version: 1,
  reach: "shared",
  schema,
  key: (model) => [model.id],
});

/** A run's model from its first seed. It stays on this device unless it is saved. */
export const candidateKind = new RecordKind({
  name: "candidate",
  version: 1,
  reach: "local",
  schema: z.object({ run: z.string(), model: schema }),
  key: ({ run, model }) => [run, model.architecture],
});

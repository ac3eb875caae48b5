import * as z from "zod";
import { RecordKind } from "../record-kind";
import { backendSchema, evaluationSchema, learntCodebookSchema, presetSchema, setSizesSchema } from "./model";

/** In the order of the results. */
export const ARCHITECTURES = [
  "majority",
  "tree",
  "cue-mlp",
  "pooled",
  "basic",
  "adult",
  "mult",
  "contrastive",
  "ensemble",
] as const;

const count = z.int().nonnegative();
const architecture = z.enum(ARCHITECTURES);
const losses = z.array(z.object({ training: z.number(), validation: z.number().nullable() }));

const settings = z.object({
  architectures: z.array(architecture),
  /** Also trains the contrastive model on each modality alone. */
  ablations: z.boolean(),
  /** The ids of the cues that the ensemble learns, or "tree" for the decision tree to choose them. */
  cues: z.union([z.array(z.string()), z.literal("tree")]),
  preset: presetSchema,
  epochs: z.int().positive(),
  /** Decides the split. The models are trained with this seed and those that follow it. */
  seed: z.int(),
  seeds: z.int().positive(),
  balance: z.enum(["sampling", "loss"]),
  /** The id of the study that the Adult model learns from. Null for this one. */
  adultStudy: z.string().nullable(),
});

export interface StoredTree {
  counts: number[];
  question: { cue: number; absent: StoredTree; present: StoredTree } | null;
}

const tree: z.ZodType<StoredTree> = z.lazy(() =>
  z.object({
    counts: z.array(count),
    question: z.object({ cue: count, absent: tree, present: tree }).nullable(),
  }),
);

/** One model, trained with one seed. */
const outcome = z.object({
  seed: z.int(),
  /** This and the curves are kept for the first seed only. */
  training: evaluationSchema.nullable(),
  test: evaluationSchema,
  /** The test set's confusion table within each of the run's age groups. */
  byAge: z.array(z.array(z.array(count))),
  curves: z.array(z.object({ name: z.string(), losses })),
  tree: tree.nullable(),
});

const result = z.object({
  architecture,
  /** The one modality of an ablation. */
  modality: z.string().nullable(),
  /** The title of the study that it learnt from, where that is another one. */
  learntFrom: z.string().nullable(),
  /** Why it could not be trained, in which case it has no outcomes. */
  obstacle: z.string().nullable(),
  outcomes: z.array(outcome),
});

const schema = z.object({
  id: z.string(),
  settings,
  /** Every cue, as the decision tree counts them. */
  codebook: learntCodebookSchema,
  /** The positions in it of those that the ensemble learnt. */
  cues: z.array(count),
  modalities: z.array(z.string()),
  split: z.enum(["by-child", "given"]),
  sets: setSizesSchema,
  ageGroups: z.array(z.string()),
  /** Labelled trials that are in no set. */
  leftOut: z.object({ noFeatures: count, otherVersion: count, assisted: count, withheld: count.default(0) }),
  results: z.array(result),
  /** What TensorFlow.js said that it had run on, since the run was last resumed. */
  backend: backendSchema,
  trainingMs: z.number(),
  wasResumed: z.boolean(),
});

export type Architecture = z.infer<typeof architecture>;
export type RunSettings = z.infer<typeof settings>;
export type Outcome = z.infer<typeof outcome>;
export type RunResult = z.infer<typeof result>;
/** Models that were trained and tested on one split, with their scores. It names no child and no trial. */
export type TrainingRun = z.infer<typeof schema>;

export const trainingRunKind = new RecordKind({
  name: "training-run",
  version: 1,
  reach: "shared",
  schema,
  key: (run) => [run.id],
});

const pending = z.object({ id: z.string(), settings });

export type PendingRun = z.infer<typeof pending>;

/** The run that this device has begun and not finished. */
export const pendingRunKind = new RecordKind({
  name: "pending-run",
  version: 1,
  reach: "local",
  schema: pending,
  key: () => [],
});

const floats: z.ZodType<Float32Array> = z.instanceof(Float32Array);
const weights = z.map(z.string(), z.object({ shape: z.array(count), values: floats }));

/** One network of a pending run, after its latest epoch. `place` changes with the data, so no other data can resume it. */
export const checkpointKind = new RecordKind({
  name: "checkpoint",
  version: 1,
  reach: "local",
  schema: z.object({
    place: z.array(z.string()),
    state: z.object({
      weights,
      kept: weights,
      optimiser: z.object({ steps: count, means: floats, squares: floats }),
      losses,
    }),
  }),
  key: ({ place }) => place,
});

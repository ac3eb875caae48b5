import * as z from "zod";
import { RecordKind } from "../record-kind";
import { featureSchema } from "./feature-table";

const numbers = z.array(z.number());
/** Every split points further on, so following a tree from a damaged file still ends. */
const tree = numbers.refine(
  (nodes) =>
    nodes.every(
      (value, at) => at % 3 !== 0 || value < 0 || (nodes[at + 2]! > at && nodes[at + 2]! % 3 === 0),
    ),
  "A tree is damaged",
);
const linear = z.object({ kind: z.literal("linear"), weights: numbers, intercept: z.number() });
const forest = z.object({ kind: z.literal("forest"), trees: z.array(tree) });
const boosted = z.object({ kind: z.literal("boosted"), start: z.number(), trees: z.array(tree) });
const blend = z.object({
  kind: z.literal("blend"),
  quantiles: z.array(numbers),
  rate: z.number(),
  members: z.array(z.discriminatedUnion("kind", [linear, forest, boosted])),
});
const network = z.object({
  kind: z.literal("network"),
  shape: z.object({
    wiring: z.enum(["single", "connected", "cross-stitch"]),
    isWeighted: z.boolean(),
    inputs: z.int().min(1).max(1000),
    layers: z.int().min(1).max(8),
    units: z.int().min(1).max(256),
    nextStates: z.int().min(0).max(1000),
  }),
  weights: numbers,
});

const window = z.object({
  lengthMs: z.number().min(1000),
  /** How long before the observation's tap the window ends. */
  lagMs: z.number().nonnegative(),
});

const settingsSchema = z.object({
  /** The dimension whose codes are the states. Null is the scheme's affect, or else its first. */
  dimension: z.string().nullable(),
  window,
});

const detectorSchema = z.object({
  id: z.string(),
  name: z.string().min(1),
  model: z.string(),
  seed: z.int(),
  /** Null for one that was trained on a ready-made table. */
  window: window.nullable(),
  features: z.array(featureSchema),
  states: z.array(
    z.object({
      name: z.string(),
      scaling: z.object({ columns: z.array(z.int()), means: numbers, sds: numbers }),
      model: z.discriminatedUnion("kind", [linear, forest, boosted, blend, network]),
      setting: z.string(),
    }),
  ),
  rows: z.int(),
  /** Trained on simulated data. */
  simulated: z.boolean(),
  /** Who it was trained on, so that a withdrawal can flag it. Never exported. */
  participants: z.array(z.string()),
});

export type DetectorSettings = z.infer<typeof settingsSchema>;
/** Trained on every row, for use on new data. */
export type Detector = z.infer<typeof detectorSchema>;

export const portableDetectorSchema = detectorSchema.omit({ id: true, participants: true });

export const DEFAULT_DETECTOR_SETTINGS: DetectorSettings = {
  dimension: null,
  window: { lengthMs: 20_000, lagMs: 0 },
};

export const detectorSettingsKind = new RecordKind({
  name: "detector-settings",
  version: 1,
  reach: "shared",
  schema: settingsSchema,
  key: () => [],
});

export const detectorKind = new RecordKind({
  name: "detector",
  version: 1,
  reach: "shared",
  schema: detectorSchema,
  key: (detector) => [detector.id],
});

/** The latest comparison's report, with a fingerprint of the table that it was made from. It can be made again. */
export const detectorComparisonKind = new RecordKind({
  name: "detector-comparison",
  version: 1,
  reach: "local",
  schema: z.object({ fingerprint: z.string(), report: z.unknown() }),
  key: () => [],
});

import * as z from "zod";
import { RecordKind } from "../record-kind";
import { passSchema } from "./codebook";

const schema = z.object({
  /** What becomes of a value on which the coders disagree. */
  method: z.enum(["adjudicated", "primary", "majority", "drop"]),
  /** The primary coder of observations, and of trials whose assignment names none. */
  primaryCoder: z.string().nullable(),
  /** The pass whose overall label is a trial's label. */
  levelFrom: passSchema,
});

/** How a study gets from its coders' labels to the final ones. */
export type FinalRule = z.infer<typeof schema>;

/** It never picks a side: a disagreement stays out until a lead settles it. */
export const DEFAULT_FINAL_RULE: FinalRule = {
  method: "adjudicated",
  primaryCoder: null,
  levelFrom: "muted",
};

export const finalRuleKind = new RecordKind({
  name: "final-rule",
  version: 1,
  reach: "shared",
  schema,
  key: () => [],
});

import * as z from "zod";
import { RecordKind } from "../record-kind";

export const ROLES = ["condition", "difficulty", "correctness", "order", "age", "gender"] as const;

const schema = z.object({
  /** A column's id, or "" for none. A role that is not there is detected. */
  picked: z.partialRecord(z.enum(ROLES), z.string()),
  /** Null to detect it. */
  ageUnit: z.enum(["years", "months", "days"]).nullable(),
  /** The difficulty column runs the other way than was assumed. */
  isReversed: z.boolean(),
});

export type Role = (typeof ROLES)[number];
/** What the user has said about the meaning of a video study's own columns. */
export type AnalysisColumns = z.infer<typeof schema>;

export const DETECT_COLUMNS: AnalysisColumns = { picked: {}, ageUnit: null, isReversed: false };

export const analysisColumnsKind = new RecordKind({
  name: "analysis-columns",
  version: 1,
  reach: "local",
  schema,
  key: () => [],
});

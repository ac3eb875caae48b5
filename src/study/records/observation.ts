import * as z from "zod";
import { RecordKind } from "../record-kind";
import { momentSchema } from "./lesson";

/** Dimension id to code id, or to `?`. A dimension that is not there was not coded. */
const codes = z.record(z.string(), z.string());

export const observationSchema = z.object({
  lesson: z.string(),
  /** From 1. Both tablets show it in paired mode. */
  number: z.int().positive(),
  participant: z.string(),
  /** A row that timed out or lost the screen keeps the dimensions that were tapped in time. */
  outcome: z.enum(["coded", "skipped", "absent", "timed-out", "screen-off"]),
  codes,
  shown: momentSchema,
  /** When each dimension was first tapped. A code that was added by an edit has no time. */
  tapped: z.record(z.string(), momentSchema),
  note: z.string(),
  /** What stood when the lesson ended, kept once the row is amended after that. Reliability uses it. */
  original: z.object({ participant: z.string(), codes }).nullable(),
});

export type Observation = z.infer<typeof observationSchema>;

export const observationKind = new RecordKind({
  name: "observation",
  version: 1,
  reach: "shared",
  schema: observationSchema,
  key: (observation) => [observation.lesson, observation.number],
  participant: (observation) => observation.participant,
});

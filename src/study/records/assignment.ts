import * as z from "zod";
import { RecordKind } from "../record-kind";

const schema = z.object({
  participant: z.string(),
  /** The first of a trial's coders is its primary coder. The others code it for reliability. */
  trials: z.array(z.object({ trial: z.string(), coders: z.array(z.string()).min(1) })),
});

/** Who codes each of one participant's trials. */
export type Assignment = z.infer<typeof schema>;

export const assignmentKind = new RecordKind({
  name: "assignment",
  version: 1,
  reach: "shared",
  schema,
  key: (assignment) => [assignment.participant],
  participant: (assignment) => assignment.participant,
});

const planSchema = z.object({
  seed: z.int(),
  /** The share of each participant's trials that gets a second coder, from 0 to 1. */
  doubleShare: z.number().min(0).max(1),
  coders: z.array(z.string()).min(1),
});

/** The settings of the latest assignment. */
export type AssignmentPlan = z.infer<typeof planSchema>;

export const assignmentPlanKind = new RecordKind({
  name: "assignment-plan",
  version: 1,
  reach: "shared",
  schema: planSchema,
  key: () => [],
});

/** A coder has been given a work package, so they may have begun any of their trials on another machine. */
export const handoutKind = new RecordKind({
  name: "handout",
  version: 1,
  reach: "shared",
  schema: z.object({ coder: z.string() }),
  key: ({ coder }) => [coder],
});

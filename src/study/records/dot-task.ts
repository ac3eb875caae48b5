import * as z from "zod";
import { RecordKind } from "../record-kind";

const pair = z.object({ more: z.int(), fewer: z.int() });

const settings = z.object({
  pairs: z.array(pair),
  /** Test trials of each pair. */
  repeats: z.int(),
  practiceTrials: z.int(),
  /** Empty panels before the dots. */
  gapMs: z.int(),
  displayMs: z.int(),
  /** From the answer to the trial's end. */
  afterAnswerMs: z.int(),
  /** A picture that is lost for this long spoils a trial. The first release had no such limit. */
  spoilingMs: z.int().optional(),
  /** What the child hears after a test trial. Practice always says right or wrong. */
  feedback: z.enum(["right-or-wrong", "neutral"]),
  seed: z.int(),
});

export type DotPair = z.infer<typeof pair>;
export type DotTaskSettings = z.infer<typeof settings>;

export const dotTaskSettingsKind = new RecordKind({
  name: "dot-task-settings",
  version: 1,
  reach: "shared",
  schema: settings,
  key: () => [],
});

export const CONDITIONS = ["Easy-First", "Hard-First"] as const;

export type Condition = (typeof CONDITIONS)[number];

const assignment = z.object({
  participant: z.string(),
  condition: z.enum(CONDITIONS),
  seed: z.int(),
  /** Those of their run, which a later recording carries on with. The first release did not store them. */
  settings: settings.optional(),
  /** The id that seeded their trials. It is not their own where the code was mistyped. */
  drawnFor: z.string().optional(),
});

/** The order of trials that a participant was given. They keep it in any later run. */
export type ConditionAssignment = z.infer<typeof assignment>;

export const conditionKind = new RecordKind({
  name: "dot-task-condition",
  version: 1,
  reach: "shared",
  schema: assignment,
  key: ({ participant }) => [participant],
  participant: ({ participant }) => participant,
});

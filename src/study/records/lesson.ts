import * as z from "zod";
import { RecordKind } from "../record-kind";

export const momentSchema = z.object({
  /** The device's clock, in ms since the epoch. */
  wallMs: z.number(),
  /** A clock that cannot be set, in ms since the epoch as of the page's load. */
  monotonicMs: z.number(),
  utcOffsetMinutes: z.number(),
});

const clockCheck = z.object({
  id: z.string(),
  method: z.enum(["typed", "tapped"]),
  /** This device's wall clock at the check, and the logging computer's at the same instant. */
  deviceMs: z.number(),
  referenceMs: z.number(),
});

const schema = z.object({
  id: z.string(),
  classId: z.string(),
  coder: z.string(),
  schemeVersion: z.int(),
  /** Only `data` lessons enter analyses and exports. `qualification` lessons count for agreement alone. */
  purpose: z.enum(["data", "practice", "qualification"]),
  /** In paired mode, the round's number, which both observers enter. A round is known by class, date and number. */
  round: z.int().positive().nullable(),
  pacing: z.enum(["fixed", "when-coded"]),
  intervalMs: z.int().positive(),
  timeZone: z.string(),
  started: momentSchema,
  ended: momentSchema.nullable(),
  clockChecks: z.array(clockCheck),
});

export type Moment = z.infer<typeof momentSchema>;
export type ClockCheck = z.infer<typeof clockCheck>;
/** One observer's record of one lesson. Two observers in a room make two lessons. */
export type Lesson = z.infer<typeof schema>;

export const lessonKind = new RecordKind({
  name: "lesson",
  version: 1,
  reach: "shared",
  schema,
  key: (lesson) => [lesson.id],
});

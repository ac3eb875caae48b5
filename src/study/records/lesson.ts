import * as z from "zod";
import { RecordKind } from "../record-kind";

export const momentSchema = z.object({
  /** The device's clock, in ms since the epoch. */
  wallMs: z.number(),
  /** The device's clock with every jump that Cuebook saw taken out. Compare it only within one lesson. */
  monotonicMs: z.number(),
  /** East of Greenwich is positive. */
  utcOffsetMinutes: z.number(),
});

const clockCheck = z.object({
  id: z.string(),
  method: z.enum(["typed", "tapped"]),
  device: momentSchema,
  /** The logging computer's clock at the same instant, in ms since the epoch. Null until it is typed in. */
  referenceMs: z.number().nullable(),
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
  /** Set where it came from a file, with what that file gave: a day, times for its rows, and the start's exact time. */
  imported: z.object({ isDated: z.boolean(), isTimed: z.boolean(), isExact: z.boolean() }).optional(),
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

/** The day on which the lesson started, where it took place, as YYYY-MM-DD. */
export function lessonDate({ started }: Pick<Lesson, "started">): string {
  return new Date(started.wallMs + started.utcOffsetMinutes * 60_000).toISOString().slice(0, 10);
}

/** As 2024-03-14T09:05:01.000+01:00. */
export function isoDateTime(wallMs: number, utcOffsetMinutes: number): string {
  const local = new Date(wallMs + utcOffsetMinutes * 60_000).toISOString().slice(0, -1);
  const offset = new Date(Math.abs(utcOffsetMinutes) * 60_000).toISOString().slice(11, 16);
  return `${local}${utcOffsetMinutes < 0 ? "-" : "+"}${offset}`;
}

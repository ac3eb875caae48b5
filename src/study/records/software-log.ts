import * as z from "zod";
import { RecordKind } from "../record-kind";

const sourceSchema = z.object({
  /** Follows from the events, so a file that is imported twice is there once. */
  id: z.string(),
  /** The first event's time, by which the user knows the log. Its file's name is not kept. */
  firstMs: z.number(),
  /** Rows and ids in the file, and how many of each were matched to a student with consent. */
  rows: z.int(),
  matchedRows: z.int(),
  ids: z.int(),
  matchedIds: z.int(),
  /** Added to every time in the log to put it on the observers' corrected clock. */
  offsetMs: z.number(),
});

const eventsSchema = z.object({
  source: z.string(),
  participant: z.string(),
  /** Ascending, in ms since the epoch, on the log's own clock. */
  timesMs: z.array(z.number()),
  typeNames: z.array(z.string()),
  /** Each event's position in `typeNames`. */
  types: z.array(z.int()),
  /** The log's numeric columns, with a value or null for each event. */
  measures: z.array(z.object({ name: z.string(), values: z.array(z.number().nullable()) })),
});

/** One imported log file. */
export type LogSource = z.infer<typeof sourceSchema>;
/** One student's events in one log file. */
export type LogEvents = z.infer<typeof eventsSchema>;
export type Events = Omit<LogEvents, "source" | "participant">;

export const logSourceKind = new RecordKind({
  name: "log-source",
  version: 1,
  reach: "shared",
  schema: sourceSchema,
  key: (source) => [source.id],
});

export const logEventsKind = new RecordKind({
  name: "log-events",
  version: 1,
  reach: "shared",
  schema: eventsSchema,
  key: (events) => [events.source, events.participant],
  participant: (events) => events.participant,
});

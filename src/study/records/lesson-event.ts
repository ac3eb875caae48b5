import * as z from "zod";
import { RecordKind } from "../record-kind";
import { momentSchema } from "./lesson";

const schema = z.object({
  lesson: z.string(),
  /** From 1, in the order that things happened. */
  sequence: z.int().positive(),
  type: z.enum([
    "pause",
    "resume",
    "screen-off",
    "screen-on",
    "absent",
    "arrived",
    "activity",
    "note",
    "end",
  ]),
  at: momentSchema,
  /** The observation on screen or, for a pause or an end, the first one after it. */
  number: z.int().positive(),
  /** Who was absent or arrived. */
  participant: z.string().nullable(),
  /** The activity's name, or the note. */
  text: z.string(),
});

/** What happens in a lesson besides its observations. */
export type LessonEvent = z.infer<typeof schema>;

export const lessonEventKind = new RecordKind({
  name: "lesson-event",
  version: 1,
  reach: "shared",
  schema,
  key: (event) => [event.lesson, event.sequence],
  participant: (event) => event.participant,
});

import * as z from "zod";
import { RecordKind } from "../record-kind";
import { momentSchema } from "./lesson";
import { observationSchema } from "./observation";

/** A row as it was before a tap, and the sequence number of the absence or arrival that the tap recorded. */
const undoStep = observationSchema
  .pick({ number: true, outcome: true, codes: true, tapped: true })
  .extend({ event: z.int().nullable() });

const schema = z.object({
  lesson: z.string(),
  /** Counts the saves, so that an old one is never replayed over a newer. */
  serial: z.int(),
  number: z.int().positive(),
  participant: z.string(),
  /** The seat's position, from which the rotation goes on if the student leaves the roster. */
  position: z.number(),
  /** Null until the observer starts or resumes. */
  shown: momentSchema.nullable(),
  /** On the monotonic clock: when the interval ends, and when the buttons start to count. */
  dueMs: z.number(),
  readyMs: z.number(),
  /** The earlier row that Undo has put back on the buttons, and when that lapses. */
  correcting: z.object({ number: z.int(), dueMs: z.number() }).nullable(),
  undoSteps: z.array(undoStep),
});

export type UndoStep = z.infer<typeof undoStep>;
/** Where this device is in a lesson under way. It is saved with every tap, so a restart finds the same student. */
export type LessonPlace = z.infer<typeof schema>;

export const lessonPlaceKind = new RecordKind({
  name: "lesson-place",
  version: 1,
  reach: "local",
  schema,
  key: (place) => [place.lesson],
  participant: (place) => place.participant,
});

import * as z from "zod";
import { RecordKind } from "../record-kind";

const schema = z.object({
  classId: z.string(),
  participant: z.string(),
  /** What the observer sees, such as "12" or "B3". */
  label: z.string().min(1),
  /** Students are observed in ascending position. */
  position: z.number(),
  /** Numbered by the app, so a seat given on another device wins a merge. */
  provisional: z.literal(true).optional(),
});

/** A student's place in a class. */
export type Seat = z.infer<typeof schema>;

export const seatKind = new RecordKind({
  name: "seat",
  version: 1,
  reach: "shared",
  schema,
  key: (seat) => [seat.classId, seat.participant],
  participant: (seat) => seat.participant,
});

/** Ties, which a merge can leave, fall the same way on every device. */
export function inSeatOrder(seats: readonly Seat[]): Seat[] {
  return seats.toSorted((a, b) => a.position - b.position || (a.participant < b.participant ? -1 : 1));
}

import { bodies, type Current } from "../record-kind";
import type { LessonEvent } from "../records/lesson-event";
import type { Participant } from "../records/participant";
import { inSeatOrder, type Seat } from "../records/seat";

/** A point in the rotation. Its student may since have left the roster. */
export type Stop = Pick<Seat, "participant" | "position">;

/** The seats that are observed, in order. A student whose consent is missing, or in conflict, is never among them. */
export function rotationOf(seats: readonly Seat[], participants: readonly Current<Participant>[]): Seat[] {
  const settled = bodies(participants.filter(({ conflict }) => !conflict));
  const observable = new Set(settled.filter(({ consent }) => consent !== "none").map(({ id }) => id));
  return inSeatOrder(seats.filter((seat) => observable.has(seat.participant)));
}

/** The seat that is `steps` on from a stop, or back from it. The rotation must have a seat. */
export function seatAfter(rotation: readonly Seat[], from: Stop, steps: number): Seat {
  const own = rotation.findIndex((seat) => seat.participant === from.participant);
  const earlier = rotation.filter((seat) => seat.position < from.position).length;
  const index = own >= 0 ? own + steps : earlier + (steps > 0 ? steps - 1 : steps);
  const seat = rotation.at(index % rotation.length);
  if (!seat) throw new Error("This class has no student to observe.");
  return seat;
}

/** The next student who is here. If nobody is, simply the next. */
export function nextPresent(rotation: readonly Seat[], from: Stop, absent: ReadonlySet<string>): Seat {
  for (let steps = 1; steps <= rotation.length; steps++) {
    const seat = seatAfter(rotation, from, steps);
    if (!absent.has(seat.participant)) return seat;
  }
  return seatAfter(rotation, from, 1);
}

export function absentStudents(events: readonly LessonEvent[]): Set<string> {
  const absent = new Set<string>();
  for (const { type, participant } of events) {
    if (participant === null) continue;
    if (type === "absent") absent.add(participant);
    if (type === "arrived") absent.delete(participant);
  }
  return absent;
}

import { group, max } from "d3-array";
import { naturalKey } from "../ids";
import { naturalOrder } from "../natural-order";
import { inSeatOrder, type Seat } from "../records/seat";
import { withLabel } from "./roster";

/**
 * A class's seats once these participants have these labels. A newcomer without a label gets the next free number.
 * A class that runs in the order of its labels stays so; one with its own route keeps it, with newcomers at the end.
 */
export function seatStudents(
  classId: string,
  before: readonly Seat[],
  wanted: readonly { participant: string; label: string }[],
): Seat[] {
  const seats = new Map(before.map((seat) => [seat.participant, seat]));
  let number = max([...before, ...wanted], ({ label }) => wholeNumber(label)) ?? before.length;
  let position = max(before, (seat) => seat.position) ?? 0;
  let hasNewLabel = false;
  for (const { participant, label } of wanted) {
    const known = seats.get(participant);
    if (known && !label) continue;
    const seat = known ?? { classId, participant, label, position: ++position };
    seats.set(
      participant,
      label ? withLabel(seat, label) : { ...seat, label: String(++number), provisional: true },
    );
    hasNewLabel ||= label !== "" && label !== known?.label;
  }
  const after = inSeatOrder([...seats.values()]);
  if (!hasNewLabel || !isInLabelOrder(inSeatOrder(before))) return after;
  // A seat's own number as its position leaves the other seats untouched.
  const isNumbered = after.every(({ label }) => wholeNumber(label) !== undefined);
  return after
    .toSorted((a, b) => naturalOrder(a.label, b.label))
    .map((seat, index) => ({ ...seat, position: isNumbered ? Number(seat.label) : index + 1 }));
}

/** The seats that change when a class is put in this order. Anyone whom `order` lacks follows it. */
export function reorderSeats(seats: readonly Seat[], order: readonly string[], renumber: boolean): Seat[] {
  const ranks = new Map(order.map((participant, rank) => [participant, rank]));
  const rank = (seat: Seat): number => ranks.get(seat.participant) ?? order.length;
  return inSeatOrder(seats)
    .toSorted((a, b) => rank(a) - rank(b))
    .flatMap((seat, index) => {
      const [position, label] = [index + 1, renumber ? String(index + 1) : seat.label];
      return position === seat.position && label === seat.label
        ? []
        : { ...withLabel(seat, label), position };
    });
}

export function isNumberedInOrder(seats: readonly Seat[]): boolean {
  return seats.every(({ label }, index) => label === String(index + 1));
}

export function sharedLabels(seats: readonly Seat[]): string[] {
  const byLabel = group(seats, ({ label }) => naturalKey(label));
  return [...byLabel.values()].flatMap(([, second]) => second?.label ?? []);
}

function isInLabelOrder(seats: readonly Seat[]): boolean {
  return seats.every((seat, index) => naturalOrder(seats[index - 1]?.label ?? "", seat.label) <= 0);
}

function wholeNumber(label: string): number | undefined {
  return /^\d{1,9}$/.test(label) ? Number(label) : undefined;
}

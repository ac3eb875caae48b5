import { derivedId, naturalKey } from "../ids";
import { nameKey } from "../names";
import type { Change } from "../record-kind";
import { type Identity, identityKind } from "../records/identity";
import { type Participant, participantKind } from "../records/participant";
import { newClass, type SchoolClass } from "../records/school-class";
import { inSeatOrder, type Seat, seatKind } from "../records/seat";

/** A classroom study's classes and students, as this device knows them. */
export interface Roster {
  classes: SchoolClass[];
  /** By class id. */
  seats: ReadonlyMap<string, Seat[]>;
  /** By participant id. */
  participants: ReadonlyMap<string, Participant>;
  identities: ReadonlyMap<string, Identity>;
  withdrawn: ReadonlySet<string>;
}

/** A participant in one class. The name and login are empty on a device that was never told them. */
export interface Student {
  participant: Participant;
  seat: Seat;
  name: string;
  login: string;
}

export interface StudentDetails {
  name: string;
  login: string;
  seat: string;
  /** Null where nobody has said. */
  hasConsent: boolean | null;
}

/** In the order of observation. */
export function studentsOf(roster: Roster, classId: string): Student[] {
  return inSeatOrder(roster.seats.get(classId) ?? []).flatMap((seat) => {
    const participant = roster.participants.get(seat.participant);
    const { name = "", login = "" } = roster.identities.get(seat.participant) ?? {};
    return participant ? { participant, seat, name, login } : [];
  });
}

export function nameOf({ name, login, participant }: Omit<Student, "seat">): string {
  return name || login || participant.code;
}

export function findClass(classes: readonly SchoolClass[], name: string): SchoolClass | undefined {
  return classes.find((known) => naturalKey(known.name) === naturalKey(name));
}

/** A renamed class keeps the id that came from its first name, so a later class of that name needs another. */
export function addedClass(classes: readonly SchoolClass[], name: string): SchoolClass {
  const added = newClass(name);
  while (classes.some(({ id }) => id === added.id)) added.id = derivedId(added.id);
  return added;
}

export function withConsent(participant: Participant, hasConsent: boolean | null): Participant {
  if (hasConsent === null) return participant;
  const { provisional: _, consent, ...stated } = participant;
  if (!hasConsent) return { ...stated, consent: "none" };
  return { ...stated, consent: consent === "none" ? "private" : consent };
}

export function withLabel(seat: Seat, label: string): Seat {
  const { provisional: _, ...chosen } = seat;
  return { ...chosen, label };
}

/** The study code never changes: observations on other devices may already carry it. */
export function editStudent(roster: Roster, seat: Seat, details: StudentDetails): Change[] {
  const students = studentsOf(roster, seat.classId);
  const student = students.find(({ participant }) => participant.id === seat.participant);
  if (!student) throw new Error("This student has been removed from the class.");
  const [name, login, label] = [details.name.trim(), details.login.trim(), details.seat.trim()];
  if (!label) throw new Error("A student needs a seat.");
  const whoIs = (who: { name: string; login: string }): string =>
    `${nameKey(who.name)}\n${naturalKey(who.login)}`;
  const twin = students.find((other) => other !== student && whoIs(other) === whoIs({ name, login }));
  if (twin && (name || login) && whoIs(student) !== whoIs(twin)) {
    throw new Error(`“${nameOf(twin)}” is already in seat ${twin.seat.label}. Add an initial or a login.`);
  }
  return [
    identityKind.put({ participant: seat.participant, name, login }),
    participantKind.put(withConsent(student.participant, details.hasConsent)),
    seatKind.put(label === student.seat.label ? student.seat : withLabel(student.seat, label)),
  ];
}

/**
 * The participant stays, since another device may hold observations of them. The name and login go too, unless another
 * class or past lessons still need them.
 */
export function removeSeats(roster: Roster, seats: readonly Seat[], hasLessons: boolean): Change[] {
  const [{ classId } = { classId: "" }] = seats;
  const elsewhere = [...roster.seats].flatMap(([id, others]) => (id === classId ? [] : others));
  const stillSeated = new Set(elsewhere.map((seat) => seat.participant));
  return seats.flatMap((seat) => {
    const identity = roster.identities.get(seat.participant);
    const isForgotten = identity && !hasLessons && !stillSeated.has(seat.participant);
    return [seatKind.remove(seat), ...(isForgotten ? [identityKind.remove(identity)] : [])];
  });
}

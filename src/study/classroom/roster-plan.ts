import { group } from "d3-array";
import { naturalKey } from "../ids";
import { nameKey, namesOverlap } from "../names";
import { naturalOrder } from "../natural-order";
import type { Change } from "../record-kind";
import { identityKind } from "../records/identity";
import { newParticipant, type Participant, participantKind } from "../records/participant";
import { classKind, type SchoolClass } from "../records/school-class";
import { seatKind } from "../records/seat";
import { type Keyring, lacksKey, missingKeys, stopgapChanges } from "../study-key";
import { addedClass, findClass, nameOf, type Roster, type Student, studentsOf, withConsent } from "./roster";
import {
  entryError,
  hasWithdrawn,
  importedCodes,
  type Match,
  matchEntries,
  type RosterEntry,
} from "./roster-matching";
import { seatStudents } from "./seating";

export interface PlannedStudent {
  schoolClass: SchoolClass;
  before: Student | undefined;
  after: Student;
}

/** Why a name that gets a new code may be a child whom the study already has. */
export type Doubt = "no key" | "other key" | "imported";

/** What a class list would do. It never removes anyone, and an empty cell never erases what is known. */
export interface RosterPlan {
  classes: SchoolClass[];
  students: PlannedStudent[];
  /** Already in a class that gains students, but not in the list: perhaps the same child, spelt another way. */
  unlisted: Student[];
  /** Left out, because their consent was withdrawn. */
  withdrawn: RosterEntry[];
  doubt: Doubt | null;
  keyChanges: Change[];
  /** Several newcomers to a class have no seat, so their order is a choice. */
  hasUnseated: boolean;
}

const LARGEST_CLASS = 300;

/**
 * Seats are shared, so numbers in the order of the class list would show its reader who is who. Unless `keepsOrder`,
 * newcomers without a seat are numbered by study code, which is the same on every device.
 */
export function planRoster(
  roster: Roster,
  keyring: Keyring,
  entries: readonly RosterEntry[],
  { keepsOrder = false } = {},
): RosterPlan {
  const plan: RosterPlan = {
    classes: [],
    students: [],
    unlisted: [],
    withdrawn: [],
    doubt: null,
    keyChanges: [],
    hasUnseated: false,
  };
  const people = new Map<string, Omit<Student, "seat">>();
  for (const classEntries of group(entries, (entry) => naturalKey(entry.className)).values()) {
    const name = classEntries[0]?.className ?? "";
    const schoolClass =
      findClass(roster.classes, name) ?? addedClass([...roster.classes, ...plan.classes], name);
    const students = studentsOf(roster, schoolClass.id);
    const matches: Match[] = [];
    for (const match of matchEntries(roster, keyring, schoolClass.id, classEntries)) {
      if (hasWithdrawn(roster, keyring, schoolClass.id, match)) plan.withdrawn.push(match.entry);
      else matches.push(match);
    }
    const wanted = matches.map(({ code, entry }) => ({ participant: naturalKey(code), label: entry.seat }));
    if (!keepsOrder) wanted.sort((a, b) => naturalOrder(a.participant, b.participant));
    plan.hasUnseated ||= matches.filter(({ student, entry }) => !student && !entry.seat).length > 1;
    const seats = seatStudents(schoolClass.id, roster.seats.get(schoolClass.id) ?? [], wanted);

    if (seats.length > LARGEST_CLASS) {
      throw new Error(
        `“${name}” would have ${seats.length} students, and a class can have at most ${LARGEST_CLASS}. ` +
          "Say which column holds the class.",
      );
    }

    const listed = new Set(wanted.map(({ participant }) => participant));
    const known = new Map(students.map((student) => [student.participant.id, student]));
    for (const match of matches) people.set(naturalKey(match.code), describe(roster, match, people));
    for (const seat of seats) {
      const before = known.get(seat.participant);
      const person = listed.has(seat.participant) ? people.get(seat.participant) : before;
      if (person && (listed.has(seat.participant) || seat.position !== before?.seat.position)) {
        plan.students.push({ schoolClass, before, after: { ...person, seat } });
      }
    }
    plan.classes.push(schoolClass);
    if (matches.some(({ student }) => !student)) {
      plan.unlisted.push(...students.filter(({ participant }) => !listed.has(participant.id)));
    }
    const isInStudy = (code: string): boolean => roster.participants.has(naturalKey(code));
    const newlyCoded = matches.filter(({ entry, code }) => !entry.code && !isInStudy(code));
    if (newlyCoded.length > 0) {
      const isImported = newlyCoded.some(({ entry }) => importedCodes(keyring, entry).some(isInStudy));
      plan.doubt ??= keyDoubt(roster, keyring) ?? (isImported ? "imported" : null);
      plan.keyChanges = stopgapChanges(keyring);
    }
  }
  // A child in two classes is as the later row left them.
  for (const { after } of plan.students) Object.assign(after, people.get(after.participant.id));
  return plan;
}

export function keyDoubt({ withdrawn, seats, identities }: Roster, keyring: Keyring): Doubt | null {
  if (lacksKey(keyring)) return "no key";
  const isNameless = [...seats.values()].flat().some(({ participant }) => !identities.has(participant));
  return missingKeys(keyring).length > 0 && (withdrawn.size > 0 || isNameless) ? "other key" : null;
}

export function plannedChanges({ classes, students, keyChanges }: RosterPlan): Change[] {
  return [
    ...keyChanges,
    ...classes.map((schoolClass) => classKind.put(schoolClass)),
    ...students.flatMap(({ after: { participant, seat, name, login } }) => [
      participantKind.put(participant),
      seatKind.put(seat),
      identityKind.put({ participant: participant.id, name, login }),
    ]),
  ];
}

/** One student typed in alone. Someone who is already there is refused, so that a namesake cannot overwrite them. */
export function addStudent(roster: Roster, keyring: Keyring, entry: RosterEntry): Change[] {
  if (!entry.name && !entry.login && !entry.code) throw new Error("Give a name, a login or a study code.");
  const plan = planRoster(roster, keyring, [entry]);
  if (plan.withdrawn.length > 0) {
    throw new Error(
      "This student was withdrawn from the study, and cannot be added again. " +
        "If this is another student, add an initial or give them a study code.",
    );
  }
  if (plan.students.some(({ before }) => !before)) return plannedChanges(plan);
  const [{ before }] = plan.students as [PlannedStudent & { before: Student }];
  throw new Error(
    `That is “${nameOf(before)}”, already in seat ${before.seat.label}. If this is another student of the same name, ` +
      "add an initial, or give each of them a login.",
  );
}

/** What the list changes about a known student, in words. */
export function differences({ before, after }: PlannedStudent): string[] {
  if (!before) return [];
  const facts = ({ name, login, seat, participant }: Student): string[] => {
    return [name, login, seat.label, participant.consent === "none" ? "no" : "yes"];
  };
  const [was, now] = [facts(before), facts(after)];
  return ["name", "login", "seat", "consent"].flatMap((fact, index) => {
    if (was[index] === now[index]) return [];
    return was[index] ? `${fact} was ${was[index]}` : `${fact} added`;
  });
}

function describe(
  roster: Roster,
  { entry, code }: Match,
  people: ReadonlyMap<string, Omit<Student, "seat">>,
): Omit<Student, "seat"> {
  const id = naturalKey(code);
  const earlier = people.get(id);
  const { name = "", login = "" } = earlier ?? roster.identities.get(id) ?? {};
  const isAnother = earlier
    ? name && entry.name && nameKey(name) !== nameKey(entry.name)
    : !namesOverlap(name, entry.name);
  if (entry.code && isAnother) {
    throw entryError(entry, `The study code “${code}” belongs to “${name}”, not to “${entry.name}”.`);
  }
  const assumed: Participant = { ...newParticipant(code), provisional: true };
  const participant = earlier?.participant ?? roster.participants.get(id) ?? assumed;
  const wasRefusedAbove = earlier?.participant.consent === "none";
  return {
    participant: wasRefusedAbove ? participant : withConsent(participant, entry.hasConsent),
    name: entry.name || name,
    login: entry.login || login,
  };
}

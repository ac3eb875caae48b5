import { group, union } from "d3-array";
import { isDerivedCode } from "../child-codes";
import { naturalKey } from "../ids";
import { nameKey } from "../names";
import type { Identity } from "../records/identity";
import type { Participant } from "../records/participant";
import type { SchoolClass } from "../records/school-class";
import type { Seat } from "../records/seat";
import { type Keyring, missingKeys, possibleCodes } from "../study-key";

export interface Rostered {
  keyring: Keyring;
  /** The withdrawn among them. */
  participants: readonly Participant[];
  identities: readonly Identity[];
  classes: readonly SchoolClass[];
  /** Those since removed too. */
  everSeated: readonly Seat[];
}

/** Returns a function that finds those whose code a roster made from a name or login, though this device may lack it. */
export function rosteredFinder(study: Rostered): (word: string) => Participant[] {
  const byId = new Map(study.participants.map((participant) => [participant.id, participant]));
  const seatsOf = group(study.everSeated, ({ participant }) => participant);
  const names = new Map(study.identities.map(({ participant, name }) => [participant, nameKey(name)]));
  const everyClass = study.classes.map(({ id }) => id);
  // Someone who was withdrawn has no seat left to say which class their code came from.
  const classesOf = (id: string): string[] =>
    seatsOf.has(id) ? [...new Set(seatsOf.get(id)?.map(({ classId }) => classId))] : everyClass;
  const isFoundByName = ({ id, code }: Participant): boolean =>
    seatsOf.has(id) &&
    classesOf(id).some((classId) =>
      possibleCodes(study.keyring, classId, names.get(id) ?? "", "").includes(code),
    );
  // The cost is a hash for each class, so only those are searched that hold a child whom the device's names miss.
  const classesToSearch = (): string[] => {
    const missed = study.participants.filter((each) => isDerivedCode(each.code) && !isFoundByName(each));
    return missed.some(({ id }) => !seatsOf.has(id))
      ? everyClass
      : [...union(missed.flatMap(({ id }) => classesOf(id)))];
  };
  let searched: string[] | undefined;
  return (word) =>
    (searched ??= classesToSearch()).flatMap((classId) =>
      [
        ...possibleCodes(study.keyring, classId, nameKey(word), ""),
        ...possibleCodes(study.keyring, classId, "", naturalKey(word)),
      ]
        .flatMap((code) => byId.get(naturalKey(code)) ?? [])
        // In a whole school, a stranger's name can hash to the code of a child in another class.
        .filter(({ id }) => classesOf(id).includes(classId)),
    );
}

/**
 * Whether a word that matches nobody may still be a child of the study: the login of one whose name is not on this device,
 * or the name of one whose code came from a key that is not. The withdrawn are always nameless, so only the latter counts.
 */
export function mayMissChildren({
  keyring,
  participants,
  identities,
}: Omit<Rostered, "classes" | "everSeated">): boolean {
  const named = new Set(identities.map(({ participant }) => participant));
  const nameless = participants.filter(({ id, code }) => isDerivedCode(code) && !named.has(id));
  const isKeyMissing = missingKeys(keyring).length > 0;
  return nameless.some(({ consent }) => consent !== "none" || isKeyMissing);
}

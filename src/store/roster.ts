import { group, index } from "d3-array";
import type { Roster } from "../study/classroom/roster";
import { rotationOf } from "../study/classroom/rotation";
import { naturalOrder } from "../study/natural-order";
import { bodies } from "../study/record-kind";
import { identityKind } from "../study/records/identity";
import { participantKind } from "../study/records/participant";
import { classKind } from "../study/records/school-class";
import { type Seat, seatKind } from "../study/records/seat";
import { withdrawalKind } from "../study/records/withdrawal";
import { type StoreQuery, studyQuery } from "./queries";
import { readRecords, readWithdrawn } from "./reads";

export interface StoredRoster extends Roster {
  /** By participant id, what two devices disagree on. */
  conflicts: ReadonlyMap<string, "Seat" | "Consent">;
  /** The seats of every class whose students are observed. */
  rotation: Seat[];
}

export async function readRoster(study: string): Promise<StoredRoster> {
  const [classes, seats, participants, identities, withdrawn] = await Promise.all([
    readRecords(study, classKind),
    readRecords(study, seatKind),
    readRecords(study, participantKind),
    readRecords(study, identityKind),
    readWithdrawn(study),
  ]);
  return {
    classes: bodies(classes).toSorted((a, b) => naturalOrder(a.name, b.name)),
    seats: group(bodies(seats), (seat) => seat.classId),
    participants: index(bodies(participants), (participant) => participant.id),
    identities: index(bodies(identities), (identity) => identity.participant),
    withdrawn,
    rotation: rotationOf(bodies(seats), participants),
    conflicts: new Map([
      ...seats.filter(({ conflict }) => conflict).map(({ body }) => [body.participant, "Seat"] as const),
      ...participants.filter(({ conflict }) => conflict).map(({ body }) => [body.id, "Consent"] as const),
    ]),
  };
}

export function rosterQuery(study: string): StoreQuery<StoredRoster> {
  const kinds = [classKind, seatKind, participantKind, identityKind, withdrawalKind];
  return studyQuery(study, ["roster"], kinds, () => readRoster(study));
}
